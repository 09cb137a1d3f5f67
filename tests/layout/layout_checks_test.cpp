// The tools that judge a layout must notice what is wrong with one.
#include "tests/layout/support/crossings.h"
#include "tests/layout/support/graphs.h"
#include "tests/layout/support/rules.h"
#include "tests/layout/support/whole_dot.h"

#include <QTest>

#include <functional>

using namespace lanescope::layout;

namespace {

/// Block 0 branches to the loop on block 1 and to block 2, and both lead to block 3.
Graph sampleGraph() {
    return withCycleNest(plainGraph(4, {{0, 1}, {0, 2}, {1, 1}, {1, 3}, {2, 3}}));
}

Geometry samplePicture() {
    return {.size = {400, 300},
            .nodes = {{50, 0, 100, 28}, {50, 110, 100, 28}, {250, 110, 100, 28}, {50, 240, 100, 28}},
            .edges = {{{{100, 28}, {100, 110}}},
                      {{{120, 28}, {120, 46}, {300, 46}, {300, 110}}},
                      {{{80, 138}, {80, 156}, {30, 156}, {30, 94}, {100, 94}, {100, 110}}, true},
                      {{{100, 138}, {100, 240}}},
                      {{{300, 138}, {300, 220}, {100, 220}, {100, 240}}}},
            .boxes = {{{10, 64, 200, 110}, {110, 68, 80, 18}}}};
}

using Damage = std::function<void(Geometry&)>;

Damage reroute(int edge, const std::vector<Point>& points) {
    return [=](Geometry& picture) { picture.edges[edge].points = points; };
}

Damage moveNode(int node, double x, double y) {
    return [=](Geometry& picture) { picture.nodes[node] = {x, y, 100, 28}; };
}

} // namespace

class LayoutChecksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void acceptsAReadablePicture() { QVERIFY(findViolations(sampleGraph(), samplePicture()).empty()); }

    void noticesDamage_data() {
        QTest::addColumn<Damage>("damage");
        const auto row = [](const char* errorText, const Damage& damage) {
            QTest::newRow(errorText) << damage;
        };
        row("a node, an edge or a box is lost", [](Geometry& picture) { picture.edges.pop_back(); });
        row("edge 0 -> 1 is lost", reroute(0, {}));
        row("wrong size", [](Geometry& picture) { picture.nodes[2].width = 90; });
        row("overlaps node", moveNode(2, 100, 250));
        row("node 1 lies outside its box", moveNode(1, 120, 110));
        row("intrudes on box", moveNode(2, 200, 110));
        row("covers the label", moveNode(1, 50, 70));
        row("box 0 lies outside", [](Geometry& picture) { picture.boxes[0].bounds.x = -5; });
        row("no room for its label", [](Geometry& picture) { picture.boxes[0].label.x = 190; });
        row("crosses the label", [](Geometry& picture) { picture.boxes[0].label.x = 60; });
        row("wrong about closing", [](Geometry& picture) { picture.edges[2].back = false; });
        row("0 -> 1 is wrong about closing", [](Geometry& picture) { picture.edges[0].back = true; });
        row("does not end below the box", moveNode(3, 250, 150));
        row("source's bottom", reroute(0, {{100, 30}, {100, 110}}));
        row("target's top", reroute(0, {{100, 28}, {100, 100}}));
        row("right angles", reroute(0, {{100, 28}, {90, 110}}));
        row("crowded ports", reroute(1, {{112, 28}, {112, 46}, {300, 46}, {300, 110}}));
        row("its mark", reroute(1, {{120, 28}, {120, 38}, {300, 38}, {300, 110}}));
        row("its arrowhead", reroute(4, {{300, 138}, {300, 232}, {100, 232}, {100, 240}}));
        row("along a frame", reroute(1, {{120, 28}, {120, 58}, {300, 58}, {300, 110}}));
        row("passes through box", reroute(4, {{300, 138}, {300, 160}, {140, 160}, {140, 240}}));
        row("strays from the box",
            reroute(2, {{80, 138}, {80, 190}, {30, 190}, {30, 94}, {100, 94}, {100, 110}}));
        row("crosses node 1", reroute(2, {{80, 138}, {80, 156}, {60, 156}, {60, 94}, {100, 94}, {100, 110}}));
        row("runs upward",
            reroute(4, {{300, 138}, {300, 220}, {250, 220}, {250, 200}, {100, 200}, {100, 240}}));
        row("share a line", reroute(1, {{100, 28}, {100, 46}, {300, 46}, {300, 110}}));
        row("run too close", reroute(2, {{95, 138}, {95, 156}, {30, 156}, {30, 94}, {100, 94}, {100, 110}}));
    }

    void noticesDamage() {
        QFETCH(Damage, damage);
        Geometry picture = samplePicture();
        damage(picture);
        QString errorStream;
        for (const std::string& violation : findViolations(sampleGraph(), picture))
            errorStream += QString::fromStdString(violation) + '\n';
        QVERIFY2(errorStream.contains(QTest::currentDataTag()), qPrintable(errorStream));
    }

    void countsCrossingsButNotMeetings() {
        QCOMPARE(countCrossings(sampleGraph(), samplePicture()).edgePairs, 0);

        const Route rail{{{0, 0}, {0, 100}}};
        const Route slant{{{-50, 20}, {50, 60}}};
        const Geometry picture{.edges = {rail, rail, slant}};
        const Crossings crossings = countCrossings(plainGraph(5, {{0, 3}, {1, 3}, {2, 4}}), picture);
        QCOMPARE(crossings.places, 1);
        QCOMPARE(crossings.edgePairs, 2);
        QCOMPARE(countCrossings(plainGraph(4, {{0, 3}, {1, 3}, {2, 3}}), picture).places, 0);
    }

    void wholeDotDrawsWithTheGivenSizes() {
        Graph graph = plainGraph(4, {{0, 2}, {0, 3}, {1, 2}, {1, 3}});
        graph.nodes[0].size = {301, 99};
        const Geometry picture = layOutWithWholeDot(graph);
        QVERIFY(picture.size.width > 401);
        QVERIFY(picture.nodes[2].y > picture.nodes[0].y + 99);
        QVERIFY(qAbs(picture.edges[0].points.back().y - picture.nodes[2].y) < 2);
        QCOMPARE(countCrossings(graph, picture).places, 1);
    }

    void findsTheCycleNest() {
        const Graph graph =
            withCycleNest(plainGraph(5, {{0, 2}, {0, 1}, {1, 2}, {2, 2}, {2, 1}, {3, 4}, {4, 3}}));
        QCOMPARE(graph.boxes.size(), 2);
        QCOMPARE(graph.boxes[0].entries, (std::vector{1, 2}));
        QCOMPARE(graph.boxes[1].parent, 0);
        QCOMPARE(graph.nodes[2].box, 1);
        QCOMPARE(graph.nodes[3].box, noBox);
    }
};

QTEST_APPLESS_MAIN(LayoutChecksTest)
#include "layout_checks_test.moc"
