// Other builds, comparisons and what-if ordering in the real window.
#include "tests/support/inputs.h"
#include "tests/support/llvm_tree.h"
#include "tests/support/recorded.h"
#include "tests/support/troubles.h"
#include "tests/window/driver.h"
#include "views/compare/order_view.h"

using namespace lanescope;
using namespace lanescope::test;

namespace {

void orderInside(Driver& user, Side side, const std::string& block) {
    user.contextMenu(user.pane(side), user.blockRect(side, block).center().toPoint());
    user.choose("Order inside the loop");
}

const SceneNode& nodeOf(Driver& user, Side side, const std::string& block) {
    const Scene& scene = *user.pane(side)->scene();
    return scene.nodes[scene.nodeOfBlock[indexOf(scene.snapshot, block)]];
}

QString differences(Driver& user) {
    return user.find<QTextBrowser>("differences")->toPlainText();
}

} // namespace

class ComparingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatIfOpensAsAComparison() {
        Driver user(example("exit-ballot.ll"));
        orderInside(user, Side::After, "found");
        QCOMPARE(user.steps(), "structurizecfg -> structurizecfg");
        QCOMPARE(nodeOf(user, Side::Before, "found").group.cycle, none);
        QCOMPARE(nodeOf(user, Side::After, "found").shift, Shift::EnteredCycle);
        // entry, search, latch and Flow come first; outside the loop, its guard does too.
        QCOMPARE(nodeOf(user, Side::Before, "found").turn, 6);
        QCOMPARE(nodeOf(user, Side::After, "found").turn, 5);
        QVERIFY(differences(user).contains(
            "found entered a cycle with a divergent exit, and has a convergent operation"));
        QVERIFY(user.find<QTextBrowser>("metrics")->toPlainText().contains("VGPRs"));

        auto* order = static_cast<OrderView*>(user.find<QAbstractScrollArea>("orderView"));
        QTest::mouseClick(order->viewport(), Qt::LeftButton, {},
                          order->rowRect(Side::Before, 2).center().toPoint());
        QCOMPARE(user.selected(Side::After), "search");

        user.clickLink("differences", "finding:0");
        QCOMPARE(user.selected(Side::After), "found");
        const auto visitsOf = [&](Side side) {
            return std::ranges::count(user.workspace.wave.run(side)->visits,
                                      indexOf(user.pane(side)->scene()->snapshot, "found"), &Visit::block);
        };
        QVERIFY(visitsOf(Side::Before) == 1 && visitsOf(Side::After) > 1);

        user.clickLink("differences", "Stop comparing");
        QVERIFY(!user.workspace.presenter.comparison()->ordering &&
                !user.listedPasses().contains("order-inside-loop"));
    }

    void savingThePassRedrawsBothSides() {
        const LlvmTree tree("tree");
        Driver user(example("divergent-diamond.ll"), {.passes = "instnamer"});
        user.press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        user.fillDialog({{"llvmSource", tree.root}});
        QVERIFY2(user.banner().contains("no uncommitted change"), qPrintable(user.banner()));
        const auto entries = [&] {
            const auto nameOn = [&](Side side) {
                return user.pane(side)->scene()->snapshot.blocks.front().name;
            };
            return nameOn(Side::Before) + ' ' + nameOn(Side::After);
        };
        const auto save = [&](const QByteArray& from, const QByteArray& to) {
            tree.replace(LlvmTree::pass, from, to);
            QTRY_VERIFY(!user.workspace.session.isIdle());
            QTRY_VERIFY_WITH_TIMEOUT(user.isSettled(), 120'000);
        };
        save("setName(nameOfEntry())", "setName(\"mine\")");
        QCOMPARE(entries(), "ours mine");
        save("\"mine\"", "typo");
        QVERIFY2(user.banner().contains("does not compile"), qPrintable(user.banner()));
        QCOMPARE(entries(), "ours mine");
        save("typo", "\"mended\"");
        QCOMPARE(entries(), "ours mended");
    }

    void anImpossibleMoveLeavesAllAsItWas() {
        Driver user(example("exit-ballot.ll"));
        orderInside(user, Side::After, "latch");
        QVERIFY2(user.banner().contains("inside its loop already"), qPrintable(user.banner()));
        QCOMPARE(user.steps(), "unify-loop-exits -> structurizecfg");
        QVERIFY(user.workspace.session.options().orderInside.empty());
    }

    void anotherBuildIsChosenInTheSettings() {
        Driver user(generated({.blocks = 10, .functions = 2}));
        user.press(Qt::Key_Comma, Qt::ControlModifier);
        QVERIFY(QApplication::activeModalWidget()->findChild<QComboBox*>("build")->findText("16") > 0);
        user.fillDialog({{"build", "19"}});
        QVERIFY(user.find<QLabel>("target")->text().contains("uniformity by LLVM 19"));
        user.press(Qt::Key_K, Qt::ControlModifier);
        user.type("kernel1");
        user.press(Qt::Key_Return);
        QCOMPARE(qt(user.workspace.presenter.shown().function), "kernel1");
        QCOMPARE(user.workspace.session.steps().trace->opened()->origin, Opened::Origin::OtherBuild);
    }

    void twoBuildsLandOnTheFirstDifference() {
        Driver user(faultyKernel());
        user.press(Qt::Key_D, Qt::ControlModifier);
        user.fillDialog({});
        QVERIFY(
            QApplication::activeModalWidget()->findChild<QLabel*>("errorText")->text().contains("the same"));
        user.fillDialog({{"baselineBuild", "19"}, {"patchedBuild", faultyBuild()}});
        QCOMPARE(user.steps(), "sink -> sink");
        QVERIFY(user.find<QWidget>("beforeHeader")->accessibleDescription().startsWith("LLVM 19"));
        user.press(Qt::Key_Home);
        QCOMPARE(similarityOf(user.workspace.presenter.comparison()->snapshots, {}), Similarity::Same);

        user.press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        user.answerDialog(scratchPath("review.html"));
        QTRY_VERIFY(readFile(scratchPath("review.html")).contains("--baseline 19"));
    }

    void theWorstOfAFolderFillsAnEmptyWindow() {
        Driver user;
        user.press(Qt::Key_D, Qt::ControlModifier);
        user.fillDialog(
            {{"baselineBuild", "19"},
             {"patchedBuild", faultyBuild()},
             {"patchedPath", folderOf("two", {example("divergent-diamond.ll"), faultyKernel()})}});
        QTRY_COMPARE(user.window->windowTitle(), "halving.ll — Lanescope");
    }

    void aFindingsInputDoesNotReachAFoldersMetrics() {
        Driver user(faultyKernel());
        user.workspace.wave.setInput({.lanes = 1});
        user.press(Qt::Key_D, Qt::ControlModifier);
        user.fillDialog(
            {{"baselineBuild", "19"}, {"patchedPath", folderOf("even", {example("uniform-diamond.ll")})}});
        user.click("folderReportButton");
        user.answerDialog(scratchPath("even.html"));
        // No branch of it diverges, so all lanes are on throughout.
        QTRY_VERIFY(readFile(scratchPath("even.html")).contains(">100%<"));
    }

    void aFolderThatIsCancelledSaysSoAndLeavesWhatWasOpened() {
        Driver user(example("search-loop.ll"));
        FolderComparing& folder = user.workspace.folder;
        const QString path =
            folderOf("three", {example("divergent-diamond.ll"), faultyKernel(), example("search-loop.ll")});
        folder.start({.paths = {path, path}, .options = {{.optLevel = 1, .hasOptLevel = true}, {}}}, {}, {});
        user.workspace.session.openText(readFile(example("uniform-diamond.ll")), {});
        connect(&folder, &FolderComparing::fileChanged, &folder, &FolderComparing::cancel);
        QTRY_VERIFY_WITH_TIMEOUT(!folder.isRunning(), 60000);
        user.settle();
        QVERIFY(user.window->windowTitle().startsWith("Pasted text"));
        const QByteArray page = toHtml(folder.report());
        QVERIFY(page.contains("The comparison did not finish") && !page.contains("differ in behaviour"));
    }

    void aFolderIsATableThatLeadsToThePictures() {
        folderOf("folder", {example("divergent-diamond.ll"), faultyKernel()});
        writeScratch("folder/broken.ll", "define");
        Driver user(example("search-loop.ll"));
        user.press(Qt::Key_D, Qt::ControlModifier);
        user.fillDialog({{"baselineBuild", "19"},
                         {"patchedBuild", faultyBuild()},
                         {"patchedPath", scratchPath("folder")}});
        auto* table = user.find<QTreeWidget>("folderTable");
        QCOMPARE(table->topLevelItemCount(), 3);
        QCOMPARE(table->topLevelItem(0)->text(2), "behaviour differs; patched: hang at sink");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualItemRect(table->topLevelItem(0)).topLeft() + QPoint(20, 5));
        user.settle();
        QCOMPARE(user.window->windowTitle(), "halving.ll — Lanescope");
        QCOMPARE(user.steps(), "sink -> sink");
        QTest::mouseClick(table->header()->viewport(), Qt::LeftButton, {}, {30, 5});
        QCOMPARE(table->topLevelItem(0)->text(0), "broken.ll");
    }
};

QTEST_MAIN(ComparingTest)
#include "comparing_test.moc"
