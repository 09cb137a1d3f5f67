// Waves and checks in the real window.
#include "core/model/wave_wording.h"
#include "tests/support/inputs.h"
#include "tests/support/pixels.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"
#include "tests/support/troubles.h"
#include "tests/window/driver.h"
#include "views/export/formats.h"
#include "views/lanes/timeline.h"

#include <QPointer>
#include <QProgressDialog>
#include <QPushButton>

using namespace lanescope;
using namespace lanescope::test;

namespace {

QString lanesOn(Driver& user, Side side, const std::string& block) {
    const auto& wave = user.workspace.selection.emphasis(side).wave;
    return wave ? qt(laneList(wave->blockLanes[indexOf(user.pane(side)->scene()->snapshot, block)]))
                : "no wave";
}

QString currentBlock(Driver& user, Side side) {
    return qt(user.pane(side)
                  ->scene()
                  ->snapshot.blocks.at(user.workspace.selection.emphasis(side).wave->currentBlock)
                  .name);
}

void enter(Driver& user, const char* field, const QString& text) {
    user.click(field);
    user.press(Qt::Key_A, Qt::ControlModifier);
    user.type(text);
    user.press(Qt::Key_Return);
    user.pane(Side::After)->setFocus();
}

} // namespace

class LanesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void steppingAWave() {
        Driver user(example("temporal-counter.ll"));
        user.clickPass("si-annotate-control-flow");
        const int plain = pixelsOf(user.pane(Side::After)->grab().toImage(), Theme::light().accent);
        user.press(Qt::Key_W);
        QVERIFY(user.find<Timeline>("afterTimeline")->isVisible());
        QVERIFY(pixelsOf(user.pane(Side::After)->grab().toImage(), Theme::light().accent) > plain + 200);
        enter(user, "arguments", "n = 3");
        enter(user, "activeLanes", "0-7");
        // 8 lanes of 64, of which 3 and then 6 sit out a turn of the loop.
        QVERIFY(user.find<Timeline>("afterTimeline")
                    ->heading()
                    .startsWith("After: 5 blocks run · lane utilisation 10%"));

        QStringList seen;
        for (int visit = 0; visit < 5; ++visit) {
            user.press(Qt::Key_Period);
            seen << currentBlock(user, Side::After) + ' ' + lanesOn(user, Side::After, "loop");
            QCOMPARE(lanesOn(user, Side::Before, "loop"), lanesOn(user, Side::After, "loop"));
        }
        QCOMPARE(seen, QStringList({"entry none", "loop 0-7", "loop 3-7", "loop 6-7", "done 6-7"}));
        user.press(Qt::Key_Comma);
        QCOMPARE(currentBlock(user, Side::After), "loop");
        user.press(Qt::Key_W);
        QCOMPARE(lanesOn(user, Side::After, "loop"), "no wave");
    }

    void playingAndScrubbing() {
        Driver user(example("divergent-diamond.ll"));
        user.press(Qt::Key_W);
        user.press(Qt::Key_Space);
        QVERIFY(user.workspace.wave.isPlaying());
        QTRY_VERIFY(user.workspace.wave.visit(Side::After) >= 1);
        user.click("play");
        QVERIFY(!user.workspace.wave.isPlaying());
        QTest::keyClick(user.find<QSlider>("scrubber"), Qt::Key_PageUp);
        QCOMPARE(user.workspace.wave.visit(Side::After),
                 static_cast<int>(user.workspace.wave.run(Side::After)->visits.size()) - 1);
        QCOMPARE(currentBlock(user, Side::Before), currentBlock(user, Side::After));
    }

    void pickingALaneAndAValue() {
        Driver user(example("temporal-counter.ll"), {.passes = "lcssa"});
        user.press(Qt::Key_W);
        enter(user, "arguments", "n=3");
        auto* timeline = user.find<Timeline>("afterTimeline");
        const QColor path = wash(Theme::light().canvas, Theme::light().match, 0.6);
        QCOMPARE(pixelsOf(user.pane(Side::After)->grab().toImage(), path), 0);
        QTest::mouseClick(timeline->viewport(), Qt::LeftButton, {},
                          timeline->cellRect(2, 5).center().toPoint());
        QCOMPARE(user.workspace.wave.lane(), 5);
        QVERIFY(pixelsOf(user.pane(Side::After)->grab().toImage(), path) > 100 &&
                pixelsOf(user.pane(Side::Before)->grab().toImage(), path) > 100);

        // The loop's second turn: lanes 0 to 2 have left, and the counter reaches 6.
        auto* grid = user.find<QTableWidget>("valueGrid");
        QVERIFY(user.find<QComboBox>("valueChoice")->currentText().startsWith("%more = "));
        QCOMPARE(QStringList({grid->item(0, 2)->text(), grid->item(1, 1)->text(), grid->item(1, 2)->text()}),
                 QStringList({"·", "false", "true"}));
        QTest::keyClick(user.find<QComboBox>("valueChoice"), Qt::Key_Up);
        QCOMPARE(grid->item(1, 1)->text(), "6");
    }

    void theWaveFollowsTheStepAndSaysWhatIsWrong() {
        Driver user(example("search-loop.ll"));
        user.press(Qt::Key_W);
        user.press(Qt::Key_Period);
        user.press(Qt::Key_3);
        QCOMPARE(currentBlock(user, Side::After), "entry");
        user.clickPass("si-annotate-control-flow");
        QVERIFY(!user.workspace.wave.run(Side::Before)->usesExecMask &&
                user.workspace.wave.run(Side::After)->usesExecMask);
        const auto* message = user.find<QLabel>("waveMessage");
        enter(user, "activeLanes", "0");
        QVERIFY(message->text().contains("No lane took the faint edges: "));
        enter(user, "arguments", "nonesuch=1");
        QVERIFY(message->text().contains("there is no argument 'nonesuch'"));
        enter(user, "arguments", "limit=2");
        user.press(Qt::Key_End);
        const WaveRun* run = user.workspace.wave.run(Side::After);
        QVERIFY2(run && run->level == Level::Assembly, qPrintable(message->text()));
    }

    void steppingThroughTheAssembly() {
        Driver user(example("temporal-counter.ll"));
        user.press(Qt::Key_End);
        user.press(Qt::Key_W);
        enter(user, "arguments", "n=3");
        const auto* instruction = user.find<QLabel>("currentInstruction");
        for (int step = 0; step < 30 && !instruction->text().contains("s_andn2_b64 exec"); ++step)
            user.press(Qt::Key_Period);
        QVERIFY(instruction->isVisible() && instruction->text().startsWith("SCC 1 │ s_andn2_b64 exec"));
        // Lanes 0 to 2 leave in the first turn.
        const auto* table = user.find<QTableWidget>("registerTable");
        QCOMPARE(table->horizontalHeaderItem(0)->text(), "exec");
        QCOMPARE(table->item(2, 0)->text() + table->item(3, 0)->text(), "01");
        QVERIFY(table->item(2, 0)->background() != table->item(3, 0)->background());
        const auto& before = *user.workspace.selection.emphasis(Side::Before).wave;
        QVERIFY(qt(user.pane(Side::Before)
                       ->scene()
                       ->snapshot.textAt({before.currentBlock, before.currentInstruction}))
                    .contains("S_"));
    }

    void aFindingInMachineCodeOpensOnItsInstruction() {
        Driver user(example("temporal-counter.ll"),
                    withMachineFault("si-fix-sgpr-copies",
                                     "s/V_CMP_GT_U32/V_CMP_GE_U32/; s/V_CMP_LT_U32/V_CMP_LE_U32/",
                                     "s/v_cmp_gt_u32/v_cmp_ge_u32/; s/v_cmp_lt_u32/v_cmp_le_u32/"));
        user.press(Qt::Key_F7);
        user.press(Qt::Key_F8);
        QVERIFY(user.steps().endsWith("si-fix-sgpr-copies"));
        const auto current = [&](Side side) {
            const auto& wave = *user.workspace.selection.emphasis(side).wave;
            return qt(
                user.pane(side)->scene()->snapshot.textAt({wave.currentBlock, wave.currentInstruction}));
        };
        QVERIFY(current(Side::Before).contains("T_U32") && current(Side::After).contains("E_U32"));
        const auto* table = user.find<QTableWidget>("registerTable");
        QVERIFY(table->isVisible());
        const int last = table->columnCount() - 1;
        const int lane = user.workspace.wave.lane();
        QCOMPARE(table->horizontalHeaderItem(last)->text(), "step before");
        QCOMPARE(table->item(lane, last - 1)->text() + table->item(lane, last)->text(), "10");
        QVERIFY(!current(Side::After).contains("implicit"));
        user.press(Qt::Key_4);
        QVERIFY(current(Side::After).contains("implicit $exec"));
    }

    void theLaunchAndTheWaveCanBeChosen() {
        Driver user(kernel("cases/pairs/barrier.ll"));
        user.press(Qt::Key_W);
        enter(user, "groups", "2");
        QCOMPARE(user.workspace.wave.run(Side::After)->waves, 8);
        enter(user, "waveNumber", "5");
        QCOMPARE(user.workspace.wave.run(Side::After)->input.wave, 5);
        // Each lane reads its neighbour's id, and this is the second wave of its group.
        user.press(Qt::Key_Period);
        QVERIFY(user.find<QComboBox>("valueChoice")->currentText().startsWith("%v = "));
        QCOMPARE(user.find<QTableWidget>("valueGrid")->item(0, 0)->text(), "65");
        enter(user, "workgroup", "8,8");
        QVERIFY(user.find<QLabel>("waveMessage")->text().contains("256"));
    }

    void theKernelsOwnFaultsShowInBothPanels() {
        Driver user(kernel("cases/pairs/barrier-wrong.ll"));
        user.press(Qt::Key_W);
        QVERIFY(user.find<QLabel>("waveMessage")->text().contains("race"));
        user.press(Qt::Key_F7);
        QVERIFY(!user.find<QListWidget>("findings")->findItems("race", Qt::MatchContains).isEmpty());
    }

    void goingBackToASmallerGraphLeavesNothingOfTheWave() {
        Driver user(example("search-loop.ll"));
        user.press(Qt::Key_Home);
        user.clickBlock(Side::After, "entry");
        user.clickPass("structurizecfg");
        user.press(Qt::Key_W);
        QTest::keyClick(user.find<QSlider>("scrubber"), Qt::Key_PageUp);
        user.press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(user.steps().endsWith("input"));
        QCOMPARE(user.workspace.wave.visit(Side::After), none);
        QVERIFY(user.find<QComboBox>("valueChoice")->itemText(0).contains("workitem.id.x"));
    }

    void aComparisonsFindingLeavesTheChecksToReduce() {
        Driver user(faultyKernel(), faultyOptions());
        user.press(Qt::Key_D, Qt::ControlModifier);
        user.fillDialog({{"baselineBuild", "19"}});
        user.press(Qt::Key_F7);
        user.clickTab("Compare");
        user.clickLink("differences", "finding:0");
        QVERIFY(user.workspace.checking.current());
        QCOMPARE(qt(user.workspace.checking.current()->second.pass), "sink");
    }

    void aFindingBecomesAReducedTest() {
        Driver user(example("wrong-mark.ll"), {.passes = "sink"});
        QVERIFY(!user.window->findChild<QAction*>("reduce")->isEnabled());
        user.press(Qt::Key_F7);
        user.press(Qt::Key_F8);
        QVERIFY(user.steps().endsWith("input") && !user.selected(Side::After).isEmpty());
        user.click("reduceButton");
        user.answerDialog(scratchPath("small.ll"));
        QTRY_VERIFY_WITH_TIMEOUT(!user.banner().isEmpty(), 200000);
        QCOMPARE(user.banner(), "The reduced test is " + scratchPath("small.ll") + '\n');
        QVERIFY(readFile(scratchPath("small.ll")).contains("[unsound-uniformity]"));
        user.press(Qt::Key_Return); // "Open it" has the focus
        QCOMPARE(user.window->windowTitle(), "small.ll — Lanescope");
        QCOMPARE(user.workspace.session.steps().trace->opened()->options.passes, "sink");
    }

    void aStoppedReductionKeepsTheBestSoFar() {
        Driver user(example("goto.hip"));
        user.press(Qt::Key_F7);
        user.press(Qt::Key_F8);
        user.click("reduceButton");
        user.answerDialog(scratchPath("stopped.ll"));
        const QPointer progress = user.window->findChild<QProgressDialog*>();
        QTRY_VERIFY_WITH_TIMEOUT(!progress || progress->labelText().contains(" of "), 200000);
        if (progress) // else it was quicker than this test
            QTest::mouseClick(progress->findChild<QPushButton*>(), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(!user.banner().isEmpty(), 200000);
        QCOMPARE(user.banner(), "The reduced test is " + scratchPath("stopped.ll") + '\n');
        QVERIFY(runLanescope({"check", scratchPath("stopped.ll")}).out.contains("fix-irreducible ["));
    }

    void aFindingLeadsToItsStepBlockAndLane() {
        Driver user(faultyKernel(), faultyOptions());
        user.press(Qt::Key_F7);
        auto* findings = user.find<QListWidget>("findings");
        QVERIFY(findings->isVisible() && findings->count() == 1);
        QVERIFY(findings->item(0)->text().contains("%rest is stale on the edge loop → loop"));
        QTest::mouseClick(findings->viewport(), Qt::LeftButton, {},
                          findings->visualItemRect(findings->item(0)).center());
        QTRY_VERIFY_WITH_TIMEOUT(user.workspace.wave.run(Side::After), 60000);
        user.settle();
        QVERIFY(user.steps().endsWith("-> sink"));
        QCOMPARE(user.selected(Side::After), "loop");
        QTRY_VERIFY(user.inspector().startsWith("Finding: hang"));
        const QByteArray picture = toSvg(user.workspace.picture());
        for (const char* text : {"sink: hang", "never leaves the cycle", "--seed 0", "The path of lane 3"})
            QVERIFY2(picture.contains(text), text);
        QCOMPARE(user.workspace.wave.run(Side::Before)->ending, Ending::Finished);
        QCOMPARE(user.workspace.wave.run(Side::After)->ending, Ending::Hang);
        for (const Side side : bothSides)
            QVERIFY(pixelsOf(user.pane(side)->grab().toImage(),
                             wash(Theme::light().canvas, Theme::light().match, 0.6)) > 100);
    }

    void aVerdictSaysWhatItCoversAndGoesWithItsOptions() {
        Driver user(generated({.blocks = 8, .functions = 3}));
        user.press(Qt::Key_F7, Qt::ShiftModifier);
        QCOMPARE(user.find<QLabel>("checkSummary")->text(), "3 functions: 3 clean");
        QVERIFY(user.find<QListWidget>("findings")->item(2)->text().contains("through the assembly"));
        user.click("globalIsel");
        QVERIFY(user.find<QLabel>("checkSummary")->text().startsWith("Not checked"));
    }
};

QTEST_MAIN(LanesTest)
#include "lanes_test.moc"
