// Looking at graphs in the real window: highlights, the camera, folding and the keys.
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/window/driver.h"

using namespace lanescope;
using namespace lanescope::test;
#include "tests/support/pixels.h"

namespace {

/// How many pixels around a block are close to the colour.
int pixelsAround(Driver& user, const std::string& block, const QColor& color) {
    const QImage image = user.pane(Side::After)
                             ->grab(user.blockRect(Side::After, block).adjusted(-8, -8, 8, 8).toRect())
                             .toImage();
    return pixelsOf(image, color, 89);
}

QString largeKernel() {
    return generated({.blocks = 200, .seed = 4});
}

const Options structurizer{.passes = "unify-loop-exits,structurizecfg"};

} // namespace

class GraphTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void selectingADivergentBranchLightsItsJoin() {
        Driver user(example("search-loop.ll"));
        const QColor join = Theme::light().join;
        const int unlit = pixelsAround(user, "Flow", join);
        const int other = pixelsAround(user, "latch", join);
        user.clickBlock(Side::After, "body");
        QVERIFY(pixelsAround(user, "Flow", join) > unlit + 60);
        QCOMPARE(pixelsAround(user, "latch", join), other);
    }

    void theLegendAndTheMenuSwitchHighlights() {
        Driver user(example("search-loop.ll"));
        const QColor divergent = Theme::light().divergent;
        const QRectF place = user.blockRect(Side::After, "body");
        QVERIFY(pixelsAround(user, "body", divergent) > 20);
        auto* legend = user.find<QListWidget>("legend");
        QTest::mouseClick(legend->viewport(), Qt::LeftButton, {},
                          {10, legend->visualItemRect(legend->item(0)).center().y()});
        QCOMPARE(pixelsAround(user, "body", divergent), 0);
        QCOMPARE(user.blockRect(Side::After, "body"), place);
        user.chooseFromMenuBar({"View", "Highlight", "Divergent branch"});
        QVERIFY(pixelsAround(user, "body", divergent) > 20);
        QCOMPARE(legend->item(0)->checkState(), Qt::Checked);
    }

    void threeLevelsOfDetail() {
        Driver user(example("search-loop.ll"));
        const auto rowsOfLatch = [&] {
            const Scene& scene = *user.pane(Side::After)->scene();
            return scene.nodes[scene.nodeOfBlock[indexOf(scene.snapshot, "latch")]].rows.size();
        };
        QCOMPARE(rowsOfLatch(), 0U);
        user.press(Qt::Key_2);
        QCOMPARE(rowsOfLatch(), 2U); // its phi and its branch
        user.press(Qt::Key_3);
        QCOMPARE(rowsOfLatch(), 4U);
    }

    void panZoomAndFit() {
        Driver user(largeKernel(), structurizer);
        GraphPane* pane = user.pane(Side::After);
        QVERIFY(pane->camera().zoom >= 0.8 && user.isInView(Side::After, "entry") &&
                !user.isInView(Side::After, "exit"));
        const QPointF start = user.blockRect(Side::After, "entry").center();
        QTest::mousePress(pane, Qt::LeftButton, {}, {20, 300});
        QTest::mouseMove(pane, {50, 260});
        QTest::mouseRelease(pane, Qt::LeftButton, {}, {50, 260});
        QCOMPARE(user.blockRect(Side::After, "entry").center(), start + QPointF(30, -40));

        const double zoom = pane->camera().zoom;
        user.wheel(Side::After, 2, Qt::ControlModifier);
        QVERIFY(pane->camera().zoom > zoom);
        QCOMPARE(user.pane(Side::Before)->camera().zoom, pane->camera().zoom);
        user.press(Qt::Key_0);
        for (const Side side : bothSides)
            QVERIFY(user.isInView(side, "entry") && user.isInView(side, "exit"));
    }

    void thePanesScrollTogetherByMatchedBlocks() {
        Driver user(largeKernel(), structurizer);
        const Scene& after = *user.pane(Side::After)->scene();
        // Structurizing makes the graph much taller, so equal distances would not do.
        QVERIFY(after.size.height() > 1.3 * user.pane(Side::Before)->scene()->size.height());
        for (int turn = 0; !user.isInView(Side::After, "exit"); ++turn) {
            QVERIFY(turn < 2000);
            user.wheel(Side::After, -1);
            QVERIFY(std::ranges::any_of(after.snapshot.blocks,
                                        [&](const Block& block) {
                                            return block.role == Role::Original &&
                                                   user.isInView(Side::After, block.name) &&
                                                   user.isInView(Side::Before, block.name);
                                        }) ||
                    std::ranges::none_of(after.snapshot.blocks, [&](const Block& block) {
                        return block.role == Role::Original &&
                               std::abs(user.blockRect(Side::After, block.name).top() -
                                        user.pane(Side::After)->height() / 2.0) < 100;
                    }));
        }
    }

    void theMinimapGoesAnywhere() {
        Driver user(largeKernel(), structurizer);
        auto* minimap = user.pane(Side::After)->findChild<Minimap*>();
        QVERIFY(minimap->isVisible());
        QTest::mouseClick(minimap, Qt::LeftButton, {}, {20, minimap->height() - 7});
        QVERIFY(user.isInView(Side::After, "exit") && user.isInView(Side::Before, "exit"));
    }

    void searching() {
        Driver user(largeKernel(), structurizer);
        user.press(Qt::Key_F, Qt::ControlModifier);
        user.type("STORE");
        QCOMPARE(user.find<QLabel>("matchCount")->text(), "1 found");
        user.press(Qt::Key_Return);
        QCOMPARE(user.selected(Side::After), "exit");
        QVERIFY(user.isInView(Side::After, "exit") && user.isInView(Side::Before, "exit"));
        user.press(Qt::Key_Escape);
        QVERIFY(user.workspace.selection.matches().empty());
        QVERIFY(user.pane(Side::After)->hasFocus());
    }

    void keysFollowEdgesAndChanges() {
        Driver user(example("uniform-diamond.ll"), {.passes = "structurizecfg"});
        QStringList visited;
        for (const int key :
             {Qt::Key_Down, Qt::Key_Down, Qt::Key_Down, Qt::Key_F, Qt::Key_Up, Qt::Key_Up, Qt::Key_T}) {
            user.press(key);
            visited << user.selected(Side::After);
        }
        QCOMPARE(visited, QStringList({"entry", "else", "Flow", "join", "then", "Flow", "then"}));
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(user.selected(Side::After), "join");

        visited.clear();
        for (int count = 0; count < 4; ++count) {
            user.press(Qt::Key_N);
            visited << user.selected(Side::After);
        }
        QCOMPARE(visited, QStringList({"entry", "else", "Flow", "entry"}));
    }

    void foldingLastsAcrossStepsAndSides() {
        Driver user(example("search-loop.ll"));
        const auto nodes = [&](Side side) { return user.pane(side)->scene()->nodes.size(); };
        GraphPane* pane = user.pane(Side::After);
        user.contextMenu(pane, user.blockRect(Side::After, "grow").center().toPoint());
        user.choose("Fold cycle at header (7 blocks)");
        QCOMPARE(nodes(Side::After), 5U); // entry, the loop, its guard, found, exit
        QCOMPARE(nodes(Side::Before), 5U);
        QCOMPARE(qt(pane->scene()->nodes[1].rows.front().note), "cycle: 7 blocks, 2 Flow");
        user.press(Qt::Key_Right);
        QVERIFY(user.steps().startsWith("structurizecfg ->"));
        QCOMPARE(nodes(Side::After), 5U);
        QTest::mouseDClick(pane, Qt::LeftButton, {},
                           user.blockRect(Side::After, "header").center().toPoint());
        user.settle();
        QCOMPARE(nodes(Side::After), 11U);

        user.clickBlock(Side::After, "shrink");
        user.press(Qt::Key_Z);
        QCOMPARE(qt(pane->scene()
                        ->nodes[pane->scene()->nodeOfBlock[indexOf(pane->scene()->snapshot, "shrink")]]
                        .rows.at(0)
                        .note),
                 "region: 2 blocks");
        user.press(Qt::Key_U);
        QCOMPARE(nodes(Side::After), 11U);
    }

    void onlyWhatChanged() {
        Driver user(example("search-loop.ll"));
        user.clickPass("separate-const-offset-from-gep"); // which changes only the entry block
        user.press(Qt::Key_C);
        QCOMPARE(user.pane(Side::After)->scene()->nodes.size(), 2U);
        QCOMPARE(qt(user.pane(Side::After)->scene()->nodes[1].rows.front().note),
                 "unchanged: 7 blocks, 1 cycle");
        user.press(Qt::Key_C);
        QCOMPARE(user.pane(Side::After)->scene()->nodes.size(), 8U);
    }

    void blocksGlideUnlessSwitchedOff() {
        Driver user(example("search-loop.ll"));
        bool glided = false;
        connect(&user.workspace.presenter, &Presenter::shownChanged, this,
                [&] { glided = user.pane(Side::After)->isGliding(); });
        user.press(Qt::Key_Left);
        QVERIFY(glided);
        user.chooseFromMenuBar({"View", "Let blocks glide"});
        user.press(Qt::Key_Right);
        QVERIFY(!glided);
    }
};

QTEST_MAIN(GraphTest)
#include "graph_test.moc"
