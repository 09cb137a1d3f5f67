// The main job in the real window: open, step, select, export.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"
#include "tests/window/driver.h"
#include "views/panels/diff_view.h"

using namespace lanescope;
using namespace lanescope::test;

class SteppingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void openStepSelectExport() {
        Driver user;
        user.press(Qt::Key_O, Qt::ControlModifier);
        user.answerDialog(example("search-loop.ll"));
        QCOMPARE(user.window->windowTitle(), "search-loop.ll — Lanescope");
        QCOMPARE(user.steps(), "unify-loop-exits -> structurizecfg");
        QVERIFY(user.isInView(Side::After, "entry") && user.isInView(Side::After, "exit"));

        user.clickBlock(Side::After, "body");
        QCOMPARE(user.selected(Side::Before), "body");
        QTRY_VERIFY2(user.inspector().contains("Divergent branch") &&
                         user.inspector().contains("Joins at Flow"),
                     qPrintable(user.inspector()));
        user.press(Qt::Key_Right);
        user.press(Qt::Key_Right);
        QCOMPARE(user.steps(), "amdgpu-annotate-uniform -> si-annotate-control-flow");
        QCOMPARE(user.selected(Side::After), "body");
        const QStringList diff = user.find<DiffView>("diffView")->visibleLines();
        QCOMPARE(diff.front(), " body:");
        QVERIFY(diff.filter("@llvm.amdgcn.if").value(0).startsWith('+'));

        user.press(Qt::Key_E, Qt::ControlModifier);
        user.answerDialog(scratchPath("slide"));
        QTRY_VERIFY(readFile(scratchPath("slide.svg")).contains("After si-annotate-control-flow"));
        user.press(Qt::Key_Left);
        QCOMPARE(user.steps(), "structurizecfg -> amdgpu-annotate-uniform");
    }

    void fromInputToAssemblyWithTheSelectionKept() {
        Driver user(example("search-loop.ll"));
        user.window->findChild<QAction*>("glide")->trigger();
        user.press(Qt::Key_Home);
        QCOMPARE(user.steps(), " -> input");
        user.clickBlock(Side::After, "header");
        const QStringList passes = user.listedPasses();
        for (const QString& pass : passes.sliced(1)) {
            const QPointF before =
                user.blockRect(Side::After, user.selected(Side::After).toStdString()).topLeft();
            user.press(Qt::Key_Right);
            QCOMPARE(user.steps().section(" -> ", 1), pass);
            const Block block =
                blockOf(user.pane(Side::After)->scene()->snapshot, user.selected(Side::After).toStdString());
            QCOMPARE(qt(block.irName.empty() ? block.name : block.irName), "header");
            QVERIFY2(std::abs(user.blockRect(Side::After, block.name).top() - before.y()) <= 1,
                     qPrintable(pass));
        }
        QCOMPARE(passes.back(), "asm");
        QVERIFY(user.selected(Side::After).startsWith("bb."));
    }

    void aBlockThatDoesNotExistYetIsSelectedAgainWhenItDoes() {
        Driver user(example("search-loop.ll"));
        user.clickBlock(Side::After, "Flow");
        QCOMPARE(user.selected(Side::Before), "");
        QTRY_VERIFY(user.inspector().contains("Made by structurizecfg"));
        user.press(Qt::Key_Left);
        QTRY_VERIFY(user.inspector().contains("does not exist at this step"));
        user.press(Qt::Key_Right);
        QCOMPARE(user.selected(Side::After), "Flow");
        user.press(Qt::Key_Escape);
        QCOMPARE(user.selected(Side::After), "");
    }

    void filteringThePassList() {
        Driver user(example("uniform-diamond.ll"));
        QVERIFY(!user.listedPasses().contains("fix-irreducible"));
        QVERIFY(user.listedPasses().contains("amdgpu-annotate-uniform"));
        user.click("showUnchanged");
        QVERIFY(user.listedPasses().contains("fix-irreducible"));
        user.click("graphChangesOnly");
        QCOMPARE(user.listedPasses().first(3), QStringList({"input", "structurizecfg", "amdgpu-isel"}));

        user.press(Qt::Key_P, Qt::ControlModifier);
        user.type("irreducible");
        QCOMPARE(user.listedPasses(),
                 QStringList({"fix-irreducible", "structurizecfg"})); // the current step stays
        user.press(Qt::Key_Return);
        QVERIFY(user.steps().endsWith("-> fix-irreducible"));
    }

    void pinningAnyTwoSteps() {
        Driver user(example("search-loop.ll"));
        user.clickPass("input", Qt::RightButton);
        user.choose("Pin as before");
        QCOMPARE(user.steps(), "input -> structurizecfg");
        user.clickPass("amdgpu-isel");
        QCOMPARE(user.steps(), "input -> amdgpu-isel");
        user.clickPass("asm", Qt::RightButton);
        user.choose("Pin as after");
        QCOMPARE(user.steps(), "input -> asm");
        user.click("pinBeforeButton");
        user.clickPass("sink");
        QCOMPARE(user.steps(), "sink -> asm");
        user.click("pinAfterButton");
        QCOMPARE(user.steps(), "codegenprepare -> sink");
        user.press(Qt::Key_B);
        user.press(Qt::Key_Right);
        user.press(Qt::Key_Right);
        QCOMPARE(user.steps(), "sink -> structurizecfg");
    }

    void pickingAFunctionByItsDemangledName() {
        Driver user(kernel("awkward-names.ll"));
        auto* picker = user.find<QComboBox>("functionPicker");
        QCOMPARE(picker->currentText(), "scale(int*, int)");
        user.clickBlock(Side::After, "\"<b>a & \\22b\\22</b>\"");
        QTRY_VERIFY(user.inspector().startsWith("\"<b>a & \\22b\\22</b>\""));
        user.press(Qt::Key_K, Qt::ControlModifier);
        user.press(Qt::Key_Up);
        QCOMPARE(qt(user.workspace.presenter.shown().function), "0");
        QCOMPARE(user.selected(Side::After), "");
    }

    void optionsRecordAgainAndKeepThePlace() {
        Driver user(example("uniform-diamond.ll"));
        user.clickBlock(Side::After, "entry");
        user.click("skipUniformRegions");
        QVERIFY(user.steps().endsWith("-> structurizecfg"));
        QCOMPARE(namesWith(user.pane(Side::After)->scene()->snapshot, Role::Flow), "");
        QTRY_VERIFY(user.inspector().contains("!structurizecfg.uniform"));
        user.click("globalIsel");
        QVERIFY(user.listedPasses().contains("irtranslator"));

        user.click("processor");
        QTest::keyClicks(user.find<QComboBox>("processor")->view(), "gfx1100");
        QTest::keyClick(user.find<QComboBox>("processor")->view(), Qt::Key_Return);
        user.settle();
        QCOMPARE(qt(user.workspace.session.recording()->trace().opened()->processor), "gfx1100");
        user.find<QComboBox>("pipeline")->setFocus();
        user.type("structurizecfg");
        user.press(Qt::Key_Return);
        QCOMPARE(user.listedPasses(), QStringList({"input", "structurizecfg"}));
    }

    void theCopiedCommandWorks() {
        Driver user(example("uniform-diamond.ll"));
        user.press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        const QString command = QApplication::clipboard()->text();
        QVERIFY(command.contains("-stop-after=structurizecfg"));
        QVERIFY(runProgram("sh", {"-c", command}).out.contains("Flow:"));
    }

    void aDisagreementIsFlagged() {
        Driver user(example("wrong-mark.ll"), {.passes = "si-annotate-control-flow"});
        user.clickBlock(Side::After, "entry");
        QTRY_VERIFY(user.inspector().contains("Disagreement"));
        QVERIFY(user.inspector().contains("Divergent branch") &&
                user.inspector().contains("!structurizecfg.uniform"));
    }

    void backAndForward() {
        Driver user(example("search-loop.ll"));
        user.clickBlock(Side::After, "grow");
        user.clickPass("amdgpu-isel");
        user.press(Qt::Key_Escape);
        user.press(Qt::Key_Left, Qt::AltModifier);
        user.press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(user.steps().endsWith("-> structurizecfg"));
        QCOMPARE(user.selected(Side::After), "grow");
        user.press(Qt::Key_Right, Qt::AltModifier);
        QVERIFY(user.steps().endsWith("-> amdgpu-isel"));
    }

    void clickingTheDiffSelects() {
        Driver user(example("search-loop.ll"));
        auto* diff = user.find<DiffView>("diffView");
        QCOMPARE(diff->visibleLines().at(1), " header:");
        QTest::mouseClick(diff->viewport(), Qt::LeftButton, {}, {200, 45}); // the third row
        QCOMPARE(user.selected(Side::After), "header");
        user.press(Qt::Key_C, Qt::ControlModifier);
        QVERIFY(QApplication::clipboard()->text().startsWith("-  %x = phi"));
    }
};

QTEST_MAIN(SteppingTest)
#include "stepping_test.moc"
