#include "core/client/layout/dot.h"
#include "tests/layout/support/graphs.h"
#include "tests/layout/support/whole_dot.h"

#include <QProcess>
#include <QScopeGuard>
#include <QTemporaryDir>
#include <QTest>

#include <array>
#include <clocale>
#include <future>
#include <map>
#include <span>

using namespace lanescope::layout;

namespace {

/// Small ordering_problems, many of which go to dot.
std::vector<Geometry> layOutRandomGraphs() {
    std::vector<Geometry> pictures;
    pictures.reserve(60);
    for (int seed = 0; seed < 60; ++seed)
        pictures.push_back(layOut(randomGraph(Shape::Acyclic, 14, seed)));
    return pictures;
}

std::map<std::pair<int, int>, Route> routesByIdentity(const Graph& graph, const Geometry& geometry) {
    std::map<std::pair<int, int>, Route> routes;
    for (int edge = 0; edge < graph.edges.size(); ++edge) {
        const auto [from, to] = graph.edges[edge];
        routes[{graph.nodes[from].identity, graph.nodes[to].identity}] = geometry.edges[edge];
    }
    return routes;
}

/// Makes the last block of `first` lead to the entry of `second`.
Graph concatenated(const Graph& first, const Graph& second) {
    const int offset = first.nodes.size();
    std::vector<Edge> edges = first.edges;
    edges.push_back({offset - 1, offset});
    for (const auto [from, to] : second.edges)
        edges.push_back({from + offset, to + offset});
    return withCycleNest(plainGraph(offset + second.nodes.size(), edges));
}

} // namespace

class LayoutSteadyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theOrderOfNodesAndEdgesDoesNotMatter() {
        for (const Shape shape : {Shape::Structurized, Shape::Structured, Shape::Acyclic, Shape::Arbitrary}) {
            for (int seed = 1; seed < 80; ++seed) {
                const Graph graph = randomGraph(shape, seed % 20 == 0 ? 300 : seed, seed);
                const Graph other = shuffled(graph, seed);
                const Geometry expected = layOut(graph);
                const Geometry actual = layOut(other);
                for (int node = 0; node < other.nodes.size(); ++node)
                    QVERIFY(actual.nodes[node] == expected.nodes[other.nodes[node].identity]);
                QVERIFY(actual.boxes == expected.boxes);
                QVERIFY(routesByIdentity(other, actual) == routesByIdentity(graph, expected));
            }
        }
    }

    void theLowerIdentityStandsLeftHoweverLongTheArmsAre() {
        const std::vector<Edge> longLeft{{0, 2}, {0, 1}, {1, 3}, {3, 4}, {2, 4}};
        const std::vector<Edge> longRight{{0, 2}, {0, 1}, {2, 3}, {3, 4}, {1, 4}};
        for (const std::vector<Edge>& edges : {longLeft, longRight}) {
            Graph graph = plainGraph(5, edges);
            const Geometry before = layOut(graph);
            QVERIFY(before.nodes[1].x < before.nodes[2].x);
            std::swap(graph.nodes[1].identity, graph.nodes[2].identity);
            const Geometry after = layOut(graph);
            QVERIFY(after.nodes[2].x < after.nodes[1].x);
        }
    }

    void aRegionKeepsItsPictureWhateverSurroundsIt() {
        constexpr int size = 40;
        for (int seed = 0; seed < 60; ++seed) {
            const Graph region = randomGraph(Shape::Structured, size, seed);
            const auto placesAfter = [&](int count) {
                const Graph lead = randomGraph(Shape::Structured, count, seed + count);
                const Geometry geometry = layOut(concatenated(concatenated(lead, region), lead));
                std::vector<Point> places;
                for (const Rect& node : std::span(geometry.nodes).subspan(count, size))
                    places.push_back({node.x - geometry.nodes[count].x, node.y - geometry.nodes[count].y});
                return places;
            };
            QVERIFY2(placesAfter(5) == placesAfter(30), qPrintable(QString("seed %1").arg(seed)));
        }
    }

    void theCacheDoesNotShow() {
        dot::forgetAnswers();
        const std::vector<Geometry> cold = layOutRandomGraphs();
        QVERIFY(layOutRandomGraphs() == cold);
    }

    void threadsAgree() {
        const std::vector<Geometry> expected = layOutRandomGraphs();
        std::array<std::future<std::vector<Geometry>>, 4> results;
        for (auto& result : results)
            result = std::async(std::launch::async, [] {
                dot::forgetAnswers();
                return layOutRandomGraphs();
            });
        for (auto& result : results)
            QVERIFY(result.get() == expected);
    }

    void aDecimalCommaChangesNothing() {
        const Graph graph = randomGraph(Shape::Structured, 20, 1);
        const Geometry peer = layOutWithWholeDot(graph);
        const std::vector<Geometry> expected = layOutRandomGraphs();

        // Few machines have such a locale installed, but most can compile one.
        const QTemporaryDir locales;
        QProcess::execute("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", locales.filePath("comma")});
        qputenv("LOCPATH", locales.path().toLocal8Bit());
        const auto restore = qScopeGuard([] {
            qunsetenv("LOCPATH");
            std::setlocale(LC_NUMERIC, "C");
        });
        QVERIFY2(std::setlocale(LC_NUMERIC, "comma"), "localedef could not compile de_DE");

        dot::forgetAnswers();
        QVERIFY(layOutRandomGraphs() == expected);
        QVERIFY(layOutWithWholeDot(graph) == peer);
        QCOMPARE(std::localeconv()->decimal_point, ",");
    }
};

QTEST_GUILESS_MAIN(LayoutSteadyTest)
#include "layout_steady_test.moc"
