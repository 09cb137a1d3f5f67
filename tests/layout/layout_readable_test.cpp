#include "tests/layout/support/crossings.h"
#include "tests/layout/support/graphs.h"
#include "tests/layout/support/rules.h"
#include "tests/layout/support/whole_dot.h"

#include <QTest>
#include <QThread>

#include <functional>
#include <memory>
#include <stdexcept>

using namespace lanescope::layout;

namespace {

QString firstViolation(const Graph& graph, const Geometry& geometry) {
    const std::vector<std::string> violations = findViolations(graph, geometry);
    return violations.empty() ? QString() : QString::fromStdString(violations.front());
}

double centre(const Rect& rect) {
    return rect.x + rect.width / 2;
}

Graph cfg(int nodeCount, std::vector<Edge> edges) {
    return withCycleNest(plainGraph(nodeCount, std::move(edges)));
}

/// Adds the edges that `edgesOf` gives for each number from `first` to `last`.
std::vector<Edge> repeat(int first, int last, const std::function<std::vector<Edge>(int)>& edgesOf,
                         std::vector<Edge> edges = {}) {
    for (int index = first; index <= last; ++index)
        std::ranges::copy(edgesOf(index), std::back_inserter(edges));
    return edges;
}

std::vector<Edge> chain(int nodeCount) {
    return repeat(1, nodeCount - 1, [](int node) { return std::vector<Edge>{{node - 1, node}}; });
}

Graph loopNest(int depth) {
    Graph graph = plainGraph(2 * depth, chain(2 * depth));
    for (int level = 0; level < depth; ++level) {
        const int latch = 2 * depth - 1 - level;
        graph.edges.push_back({latch, level});
        graph.boxes.push_back({.parent = level - 1, .entries = {level}, .label = {80, 18}});
        graph.nodes[level].box = graph.nodes[latch].box = level;
    }
    return graph;
}

} // namespace

class LayoutReadableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void randomGraphsKeepTheRules_data() {
        QTest::addColumn<Shape>("shape");
        QTest::newRow("structurized") << Shape::Structurized;
        QTest::newRow("structured") << Shape::Structured;
        QTest::newRow("acyclic") << Shape::Acyclic;
        QTest::newRow("arbitrary") << Shape::Arbitrary;
    }

    void randomGraphsKeepTheRules() {
        QFETCH(Shape, shape);
        for (int seed = 0; seed < 300; ++seed) {
            const Graph graph = randomGraph(shape, seed % 50 == 0 ? 400 : seed % 50, seed);
            const QString violation = firstViolation(graph, layOut(graph));
            QVERIFY2(violation.isEmpty(), qPrintable(QString("seed %1: %2").arg(seed).arg(violation)));
        }
    }

    void cyclesWithoutBoxesKeepTheRules() {
        for (int seed = 1; seed < 100; ++seed) {
            const Graph graph = plainGraph(seed, randomGraph(Shape::Arbitrary, seed, seed).edges);
            QCOMPARE(firstViolation(graph, layOut(graph)), QString());
        }
    }

    void namedCases_data() {
        QTest::addColumn<Graph>("graph");
        QTest::addColumn<int>("crossings");
        using Edges = std::vector<Edge>;
        const auto row = [](const char* name, const Graph& graph, int crossings = 0) {
            QTest::newRow(name) << graph << crossings;
        };
        row("empty", {});
        row("one block", cfg(1, {}));
        row("entry loops to itself", cfg(1, {{0, 0}}));
        row("endless loop", cfg(3, {{0, 1}, {1, 2}, {2, 1}}));
        row("break and continue", cfg(6, {{0, 1}, {1, 2}, {1, 5}, {2, 1}, {2, 3}, {3, 4}, {3, 5}, {4, 1}}));
        row("continue of the outer loop",
            cfg(6, {{0, 1}, {1, 2}, {2, 1}, {2, 3}, {3, 2}, {3, 4}, {4, 1}, {4, 5}}), 1);
        row("irreducible", cfg(4, {{0, 2}, {0, 1}, {1, 2}, {2, 1}, {2, 3}}));
        row("unreachable", cfg(7, {{0, 1}, {2, 3}, {3, 2}, {3, 1}, {4, 4}, {5, 6}}));
        row("interleaved bypasses", cfg(4, {{0, 1}, {1, 2}, {2, 3}, {0, 2}, {1, 3}}));
        row("arms that swap", cfg(5, {{0, 1}, {0, 2}, {1, 3}, {1, 4}, {2, 3}, {2, 4}}), 1);
        row("500-way switch", cfg(502, repeat(1, 500, [](int arm) { return Edges{{0, arm}, {arm, 501}}; })));
        row("switch that falls through or breaks",
            cfg(503, repeat(1, 500, [](int arm) { return Edges{{0, arm}, {arm, arm + 1}, {arm, 502}}; },
                            {{501, 502}})));
        const auto fallsOrBreaks = [](int arm) {
            return Edges{{0, arm}, {arm, arm % 7 % 4 == 0 ? 501 : arm + 1}};
        };
        row("switch with runs of cases that fall through", cfg(502, repeat(1, 500, fallsOrBreaks)));
        row("state machine",
            cfg(103, repeat(3, 102, [](int arm) { return Edges{{1, arm}, {arm, 1}}; }, {{0, 1}, {1, 2}})));
    }

    void namedCases() {
        QFETCH(Graph, graph);
        QFETCH(int, crossings);
        const Geometry geometry = layOut(graph);
        QCOMPARE(firstViolation(graph, geometry), QString());
        QCOMPARE(countCrossings(graph, geometry).places, crossings);
    }

    void structurizedGraphsAreOneStraightLineWithoutCrossings() {
        for (int seed = 1; seed < 100; ++seed) {
            const Graph graph = shuffled(randomGraph(Shape::Structurized, 3 * seed, seed), seed);
            const Geometry geometry = layOut(graph);
            QCOMPARE(countCrossings(graph, geometry).places, 0);
            for (const Rect& node : geometry.nodes)
                QCOMPARE(centre(node), centre(geometry.nodes.front()));
            for (int edge = 0; edge < graph.edges.size(); ++edge) {
                const auto [from, to] = graph.edges[edge];
                const bool onMainPath = graph.nodes[to].identity == graph.nodes[from].identity + 1;
                QVERIFY(geometry.edges[edge].points.size() <= (onMainPath ? 2 : 6));
            }
        }
    }

    void crossingsStayWithinTwiceDots() {
        for (const Shape shape : {Shape::Structured, Shape::Acyclic}) {
            int ours = 0;
            int dots = 0;
            for (int seed = 0; seed < 40; ++seed) {
                const Graph graph = randomGraph(shape, shape == Shape::Acyclic ? 20 : 80, seed);
                ours += countCrossings(graph, layOut(graph)).edgePairs;
                dots += countCrossings(graph, layOutWithWholeDot(graph)).edgePairs;
            }
            QVERIFY2(ours <= 2 * dots, qPrintable(QString("%1 against %2").arg(ours).arg(dots)));
        }
    }

    void theMainPathRunsThroughALargeLoopRatherThanALongerArm() {
        const Graph graph = cfg(8, {{0, 1}, {1, 2}, {2, 7}, {0, 3}, {3, 4}, {4, 5}, {5, 6}, {6, 3}, {6, 7}});
        const Geometry geometry = layOut(graph);
        for (const int node : {3, 6, 7})
            QCOMPARE(centre(geometry.nodes[node]), centre(geometry.nodes[0]));
        QCOMPARE(geometry.edges.back().points.size(), 2);
    }

    void earlyReturnsShareOneRail() {
        const Graph graph =
            cfg(50, repeat(0, 47, [](int node) { return std::vector<Edge>{{node, 49}}; }, chain(50)));
        QVERIFY(layOut(graph).size.width < 160);
    }

    void elseIfChainsDoNotDriftSideways() {
        const auto test = [](int step) {
            return std::vector<Edge>{{2 * step, 2 * step + 1}, {2 * step + 1, 41}, {2 * step, 2 * step + 2}};
        };
        QVERIFY(layOut(cfg(42, repeat(0, 19, test, {{40, 41}}))).size.width < 400);
    }

    void unreachableBlocksStayOutOfTheWay() {
        const Geometry geometry = layOut(cfg(6, {{0, 1}, {1, 2}, {3, 2}}));
        QCOMPARE(geometry.nodes[3].y, geometry.nodes[1].y);
        QVERIFY(geometry.nodes[4].y > geometry.nodes[2].y);
        QVERIFY(geometry.nodes[5].y > geometry.nodes[4].y);
    }

    void boxesThatFormACycleOfTheirOwnAreRefused() {
        Graph graph = plainGraph(4, {{0, 2}, {1, 3}, {2, 0}, {3, 1}});
        graph.boxes = {{.entries = {0}}, {.entries = {2}}};
        graph.nodes[0].box = graph.nodes[1].box = 0;
        graph.nodes[2].box = graph.nodes[3].box = 1;
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, layOut(graph));
    }

    void deepGraphsNeedLittleStack_data() {
        QTest::addColumn<Graph>("graph");
        const auto bypass = [](int node) { return std::vector<Edge>{{node, 9999 - node}}; };
        QTest::newRow("chain") << plainGraph(5000, chain(5000));
        QTest::newRow("loops") << loopNest(5000);
        QTest::newRow("bypasses") << plainGraph(10000, repeat(0, 4998, bypass, chain(10000)));
    }

    void deepGraphsNeedLittleStack() {
        QFETCH(Graph, graph);
        Geometry geometry;
        const std::unique_ptr<QThread> worker(QThread::create([&] { geometry = layOut(graph); }));
        worker->setStackSize(128 * 1024);
        worker->start();
        worker->wait();
        QCOMPARE(geometry.edges.size(), graph.edges.size());
        for (int node = 1; node < graph.nodes.size(); ++node) {
            QCOMPARE(geometry.nodes[node].x, geometry.nodes[0].x);
            QVERIFY(geometry.nodes[node].y >= geometry.nodes[node - 1].y + 28 + 34);
        }
    }
};

QTEST_GUILESS_MAIN(LayoutReadableTest)
#include "layout_readable_test.moc"
