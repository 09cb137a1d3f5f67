#include "tests/layout/support/crossings.h"
#include "tests/layout/support/rules.h"
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "views/scene/comparison.h"
#include "views/scene/fold_choices.h"
#include "views/scene/sizes.h"

#include <QTest>

#include <random>

using namespace lanescope;
using namespace lanescope::test;

namespace {

Recipe recipeAt(const FunctionTrace& function, int step) {
    return {{function.snapshotAfter(function.stateBefore(step).step), function.snapshotAfter(step)}};
}

/// Every block is in one node, every edge between nodes is drawn, and the picture keeps the layout's rules.
QString faultsOf(const Scene& scene) {
    std::set<std::pair<int, int>> drawn;
    for (const SceneEdge& edge : scene.edges)
        drawn.emplace(edge.from, edge.to);
    std::size_t blocks = 0;
    for (int node = 0; node < scene.nodes.size(); ++node)
        for (const int block : scene.nodes[node].group.blocks) {
            blocks += scene.nodeOfBlock[block] == node;
            for (const Successor& successor : scene.snapshot.blocks[block].successors)
                if (const int to = scene.nodeOfBlock[successor.block];
                    !drawn.contains({node, to}) && (to != node || !scene.nodes[node].group.isFolded()))
                    return "an edge of " + qt(scene.snapshot.blocks[block].name) + " is lost";
        }
    if (blocks != scene.snapshot.blocks.size())
        return "a block is lost";
    const layout::Graph graph = graphOf(scene);
    const auto violations = layout::findViolations(graph, layout::layOut(graph));
    return violations.empty() ? "" : qt(violations.front());
}

} // namespace

class SceneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyRealGraphIsReadable_data() {
        QTest::addColumn<QString>("path");
        for (const QString& path : allInputs("ll") + allInputs("mir"))
            QTest::newRow(qPrintable(QFileInfo(path).fileName())) << path;
    }
    void everyRealGraphIsReadable() {
        QFETCH(QString, path);
        const Recorded recorded(path);
        QVERIFY(recorded.function().stepCount() > 0);
        for (const FunctionTrace& function : recorded.trace().functions())
            for (int step = 0; step < function.stepCount(); ++step) {
                if (step > 0 && !function.changedGraph(step))
                    continue;
                Recipe recipe = recipeAt(function, step);
                recipe.detail = static_cast<Detail>(step % 3);
                const Comparison comparison(recipe);
                const Scene& scene = comparison.scenes.after;
                QCOMPARE(faultsOf(scene), "");
                if (recorded.trace().pass(function, step).name == "structurizecfg")
                    QCOMPARE(layout::countCrossings(graphOf(scene), layout::layOut(graphOf(scene))).places,
                             0);
            }
    }

    void anyFoldsLeaveAReadableGraph() {
        std::mt19937 random(11); // NOLINT(bugprone-random-generator-seed): the same cases each time
        for (const Shape shape : allShapes) {
            const Recorded recorded(generated({.blocks = 60, .shape = shape, .seed = 2}));
            const FunctionTrace& function = recorded.function();
            for (int step = 0; step < function.stepCount(); ++step) {
                if (step > 0 && !function.changed(step))
                    continue;
                Recipe recipe = recipeAt(function, step);
                const Snapshot before = recipe.snapshots.before.unpack();
                for (const Cycle& cycle : before.cycles)
                    if (random() % 4 == 0)
                        recipe.folding.folds.insert(foldOf(before, cycle));
                for (const Region& region : before.regions)
                    if (random() % 6 == 0)
                        recipe.folding.folds.insert(foldOf(before, region));
                recipe.folding.onlyChanged = random() % 2 == 0;
                const Comparison comparison(recipe);
                for (const Side side : bothSides) {
                    const Scene& scene = comparison.scenes[side];
                    QCOMPARE(faultsOf(scene), "");
                    // Only the user may hide a change.
                    for (const SceneNode& node : scene.nodes)
                        QVERIFY(!node.group.isFolded() || node.group.fold || node.change == Change::Same);
                }
            }
        }
    }

    void aPassThatLeavesTheGraphAloneMirrorsNothing() {
        const Recorded recorded(generated({.blocks = 60, .shape = Shape::Goto, .seed = 9}));
        const FunctionTrace& function = recorded.function();
        int compared = 0;
        for (int step = 1; step < function.stepCount(); ++step) {
            if (!function.changed(step) || function.changedGraph(step))
                continue;
            const Comparison comparison(recipeAt(function, step));
            const auto exitsLeftToRight = [](const Scene& scene) {
                std::map<BlockId, std::map<double, BlockId>> ports;
                for (const SceneEdge& edge : scene.edges)
                    ports[scene.idOf(edge.from)][edge.points.front().x()] = scene.idOf(edge.to);
                std::vector<BlockId> order;
                for (const auto& [from, targets] : ports)
                    for (const auto& [x, to] : targets)
                        order.push_back(to);
                return order;
            };
            QVERIFY2(exitsLeftToRight(comparison.scenes.before) == exitsLeftToRight(comparison.scenes.after),
                     recorded.trace().pass(function, step).name.c_str());
            ++compared;
        }
        QVERIFY(compared > 20);
    }

    void theEdgesOfALargeSwitchDropStraightDown() {
        QByteArray cases;
        QByteArray blocks;
        for (int index = 0; index < 500; ++index) {
            const QByteArray name = 'c' + QByteArray::number(index);
            cases += " i32 " + name.mid(1) + ", label %" + name;
            blocks += name + ":\n br label %end\n";
        }
        const Recorded recorded(
            writeScratch("switch.ll", "define void @f(i32 %x) {\n switch i32 %x, label %end [" + cases +
                                          "]\n" + blocks + "end:\n ret void\n}"),
            {.passes = "verify"});
        const Comparison comparison(recipeAt(recorded.function(), 0));
        const Scene& scene = comparison.scenes.after;
        QCOMPARE(faultsOf(scene), "");
        QCOMPARE(std::ranges::count_if(scene.edges,
                                       [](const SceneEdge& edge) {
                                           return edge.kind == EdgeKind::Case && edge.points.size() == 2;
                                       }),
                 500);
    }

    void thousandsOfPhisStayASmallBlock() {
        QByteArray text =
            "define void @f(i1 %c) {\na:\n br i1 %c, label %b, label %c.\nb:\n br label %c.\nc.:\n";
        for (int phi = 0; phi < 5000; ++phi)
            text += " %p" + QByteArray::number(phi) + " = phi i32 [ 0, %a ], [ 1, %b ]\n";
        const Recorded recorded(writeScratch("phis.ll", text + " ret void\n}"), {.passes = "verify"});
        Recipe recipe = recipeAt(recorded.function(), 0);
        recipe.detail = Detail::Instructions;
        const Comparison comparison(recipe);
        const std::vector<SceneRow>& rows = comparison.scenes.after.nodes.back().rows;
        QCOMPARE(rows.size(), 33U);
        QCOMPARE(qt(rows[31].note), "… 4969 more phis");
    }

    void divergentValuesAreMarkedWhereverTheyStand() {
        const auto marked = [](const Snapshot& snapshot, std::string_view line) {
            QStringList values;
            std::string whole;
            for (const Span& span : Syntax(snapshot).split(line)) {
                whole += span.text;
                if (span.token == Token::DivergentValue)
                    values << qt(span.text);
            }
            return whole == line ? values.join(' ') : "text lost";
        };
        const Snapshot ir = Recorded(example("temporal-counter.ll")).at("input");
        QCOMPARE(marked(ir, "%more = icmp ule i32 %i.next, %tid"), "%more %tid");
        QCOMPARE(marked(ir, "call void asm \"%tid\", \"\"() ; %tid"), "");
        const Snapshot mir = Recorded(example("two-entries.mir")).at("input", "divergent_exit");
        QCOMPARE(marked(mir, "%more:_(s1) = G_ICMP intpred(ult), %next(s32), %lane"), "%more %lane");
    }

    void anOverviewKeepsEveryBlockAndEdgeAsItIsOpened() {
        for (const Shape shape : allShapes) {
            const Recorded recorded(generated({.blocks = 300, .shape = shape, .seed = 4}));
            const FunctionTrace& function = recorded.function();
            for (const char* step : {"structurizecfg", "asm"}) {
                Recipe recipe = recipeAt(function, recorded.trace().findStep(function, step));
                recipe.folding.overviewAbove = 0;
                for (std::size_t boxes = 0, round = 0; round < 6; ++round) {
                    const Comparison comparison(recipe);
                    const Scene& scene = comparison.scenes.after;
                    QCOMPARE(faultsOf(comparison.scenes.before) + faultsOf(scene), "");
                    QVERIFY(round == 0 ? scene.nodes.size() <= 10 : scene.nodes.size() > boxes);
                    boxes = scene.nodes.size();
                    const auto largest = std::ranges::max_element(
                        scene.nodes, {}, [](const SceneNode& node) { return node.group.blocks.size(); });
                    recipe.folding =
                        withUnfolded(recipe.folding, scene, static_cast<int>(largest - scene.nodes.begin()));
                }
            }
        }
    }

    void anUnnamedBlockKeepsItsLabel() {
        // instsimplify takes out %2, and so the block that was 4 is 3.
        const Recorded recorded(
            writeScratch("unnamed.ll", "define i32 @f(i32 %0) {\n  %2 = add i32 %0, 0\n  %3 = mul i32 %2, "
                                       "%2\n  br label %4\n4:\n  ret i32 %3\n}\n"),
            {.passes = "instsimplify"});
        const Comparison comparison(recipeAt(recorded.function(), 1));
        QCOMPARE(comparison.scenes.before.nodes[1].title, "4");
        QCOMPARE(comparison.scenes.after.nodes[1].title, "4");
        QCOMPARE(comparison.scenes.after.nodes[1].subtitle, "here 3");
    }

    void longNamesLoseTheirMiddle() {
        QCOMPARE(qt(sizes::shortened("if.then.i.i.i27", 9)), "if.t….i27");
        QCOMPARE(qt(sizes::shortened("größe", 5)), "größe");
    }
};

QTEST_GUILESS_MAIN(SceneTest)
#include "scene_test.moc"
