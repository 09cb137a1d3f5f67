// The profile, the registers, the overview and the outline, through keys and the mouse.
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/window/driver.h"
#include "views/passes/pass_model.h"
#include "views/profile/cost_view.h"
#include "views/source/code_editor.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QMenu>
#include <QTextBrowser>
#include <QToolButton>
#include <QTreeWidget>

using namespace lanescope;
using namespace lanescope::test;

namespace {

const QByteArray branchy = R"(kernel void k(global float* out, int n) {
    int i = get_local_id(0);
    if (i >= n) return;
    float x = out[i];
    if (i % 4 == 0)
        x = sqrt(x) / (x + 1); // <b>
    out[i] = x;
})";

/// Sixteen copies of one function that branches.
QString repetitive() {
    QByteArray text =
        "void step(volatile global int* p) {\n  if (p[0] > 3) { p[1] = 1; if (p[2]) p[3] = 2; }\n}\n"
        "kernel void k(global int* out) {\n  out += get_local_id(0);\n";
    for (int copy = 0; copy < 16; ++copy)
        text += "  step(out);\n";
    return writeScratch("repetitive.cl", text + "}\n");
}

QString cellOf(Driver& user, const char* table, int row, int column) {
    return user.find<CostView>(table)->model()->index(row, column).data().toString();
}

void clickTopic(Driver& user, CostTopic topic) {
    auto* topics = user.find<QTabBar>("costTopics");
    QTest::mouseClick(topics, Qt::LeftButton, {}, topics->tabRect(static_cast<int>(topic)).center());
}

QStringList titlesIn(const Scene& scene) {
    QStringList titles;
    for (const SceneNode& node : scene.nodes)
        titles << qt(node.title);
    return titles;
}

} // namespace

class CostsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theCopiesOfAnUnrolledBranchAreOneCause() {
        Driver user(writeScratch("unrolled.cl",
                                 "kernel void k(volatile global int* p) {\n  int i = get_local_id(0);\n"
                                 "  for (int d = 32; d > 4; d /= 2) {\n    barrier(CLK_GLOBAL_MEM_FENCE);\n  "
                                 "  if (i < d)\n      p[i] += d;\n  }\n}\n"));
        user.press(Qt::Key_P);
        const QString notes = user.find<QTextBrowser>("costNotes")->toPlainText();
        QVERIFY2(notes.contains("100% of its idle slots are those of the branch at unrolled.cl:5, at which "
                                "lanes parted in 3 of 3"),
                 qPrintable(notes));
    }

    void theCostliestLineComesFirstWithItsCause() {
        Driver user(writeScratch("branchy.cl", branchy));
        auto* table = user.find<CostView>("costs");
        const QAbstractItemModelTester tester(table->model());
        user.press(Qt::Key_P);
        QCOMPARE(cellOf(user, "costs", 0, 0), "branchy.cl:6");
        QCOMPARE(cellOf(user, "costs", 0, 2), "25%");
        const QString notes = user.find<QTextBrowser>("costNotes")->toPlainText();
        QVERIFY2(notes.contains("the branch at branchy.cl:5") && notes.contains("int i = get_local_id(0);"),
                 qPrintable(notes));

        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(0, 0)).center());
        user.settle();
        const Scene& scene = *user.pane(Side::After)->scene();
        const Emphasis& emphasis = user.workspace.selection.emphasis(Side::After);
        QCOMPARE(emphasis.heat->shareOf(scene.nodes[scene.nodeOfBlock[emphasis.selectedBlock]]), 1.0);
        for (int topic = 0; topic < std::ssize(costTopicNames); ++topic)
            clickTopic(user, static_cast<CostTopic>(topic));
        clickTopic(user, CostTopic::Branches);
        QCOMPARE(cellOf(user, "costs", 0, 0), "branchy.cl:5");

        user.clickLink("costNotes", "line:2");
        auto* editor = static_cast<CodeEditor*>(user.find<QPlainTextEdit>("editor"));
        QCOMPARE(editor->textCursor().blockNumber(), 1);
        QVERIFY(editor->heat().at(6).idle > 2.9 * editor->heat().at(6).active);
        QCOMPARE(editor->heat().at(5).branch, LineHeat::Branch::Diverged);
        QCOMPARE(editor->heat().at(3).branch, LineHeat::Branch::NeverDiverged);
    }

    void theProfileFollowsTheInputAndTheText() {
        Driver user(writeScratch("branchy.cl", branchy));
        user.press(Qt::Key_P);
        user.workspace.wave.setInput({.arguments = {{"n", "8"}}});
        QTRY_COMPARE(cellOf(user, "costs", 0, 2), "3%");
        user.workspace.session.edit(QString(branchy).replace("% 4", "% 2"));
        QTRY_COMPARE(cellOf(user, "costs", 0, 2), "6%");
        user.settle();
        user.pane(Side::After)->setFocus();
        user.press(Qt::Key_P);
        QVERIFY(!user.workspace.selection.emphasis(Side::After).heat &&
                !user.find<QWidget>("profilePanel")->isVisible());
    }

    void aComparisonHasBothProfiles() {
        const QString after = writeScratch("after.cl", QByteArray(branchy).replace("% 4", "% 2"));
        Driver user(after);
        user.workspace.comparing.start({{writeScratch("before.cl", branchy), after}});
        user.settle();
        user.press(Qt::Key_P);
        QCOMPARE(cellOf(user, "baselineCosts", 0, 2), "25%");
        QCOMPARE(cellOf(user, "costs", 0, 2), "50%");
        QVERIFY(user.find<QTextBrowser>("costNotes")->toPlainText().contains("Idle lane slots"));
    }

    void theSourceFollowsTheWaveAndAStripShowsHowOften() {
        Driver user(writeScratch(
            "loop.cl", "kernel void k(volatile global int* out) {\n  int i = get_local_id(0);\n"
                       "  #pragma nounroll\n  for (int k = 0; k <= i % 4; ++k)\n    out[i] = k;\n}\n"));
        user.press(Qt::Key_Home);
        user.press(Qt::Key_W);
        const int body = indexOf(user.workspace.presenter.comparison()->snapshots.after, "for.body.i");
        const LaneCounts counts = user.workspace.selection.emphasis(Side::After).wave->blockCounts.at(body);
        QCOMPARE(counts.times, 4);
        QCOMPARE(std::vector(counts.on.begin(), counts.on.begin() + 5),
                 (std::vector<std::uint64_t>{1, 2, 3, 4, 1}));
        user.press(Qt::Key_2, Qt::ControlModifier);
        user.pane(Side::After)->setFocus();
        auto* editor = static_cast<CodeEditor*>(user.find<QPlainTextEdit>("editor"));
        while (user.workspace.selection.emphasis(Side::After).wave->currentBlock != body)
            user.press(Qt::Key_Period);
        QCOMPARE(editor->waveLines(), (std::vector{4, 5}));
    }

    void aNumberCanBeFollowedAlongThePasses() {
        Driver user(example("search-loop.ll"));
        QTRY_VERIFY(user.inspector().contains("waves per SIMD"));
        auto* list = user.find<QListView>("passList");
        const auto worst = [&] {
            for (int row = 0; row < list->model()->rowCount(); ++row)
                if (const PassRow& each =
                        static_cast<PassModel*>(list->model())->at(list->model()->index(row, 0));
                    each.figure && each.figure->isWorst)
                    return each.name;
            return QString();
        };
        for (int down = 0; down < 2; ++down)
            QTest::keyClick(user.find<QComboBox>("follow"), Qt::Key_Down);
        QTRY_COMPARE(worst(), "structurizecfg");
        for (int down = 0; down < 3; ++down)
            QTest::keyClick(user.find<QComboBox>("follow"), Qt::Key_Down);
        user.settle();
        user.clickPass("asm");
        user.clickBlock(Side::After, "bb.0");
        QTRY_VERIFY(user.inspector().contains("Live where most VGPRs are"));
    }

    void fitFoldsALargeGraphAndZoomingOpensIt() {
        Driver user(repetitive());
        user.press(Qt::Key_0);
        const auto scene = [&]() -> const Scene& { return *user.pane(Side::After)->scene(); };
        QVERIFY2(titlesIn(scene()).contains("16 times step"), qPrintable(titlesIn(scene()).join(' ')));
        QVERIFY(qt(scene().nodes.front().rows.front().note).startsWith("repetitive.cl:6–21"));
        QVERIFY(user.pane(Side::After)->camera().zoom > 0.6);
        const std::size_t folded = scene().nodes.size();
        for (int press = 0; press < 4 && scene().nodes.size() == folded; ++press)
            user.press(Qt::Key_Plus);
        QVERIFY(scene().nodes.size() > folded);
        for (int press = 0; press < 4 && scene().nodes.size() > folded; ++press)
            user.press(Qt::Key_Minus);
        QCOMPARE(scene().nodes.size(), folded);

        auto* outline = user.find<QTreeWidget>("outline");
        QTRY_VERIFY(outline->isVisible() && outline->topLevelItemCount() > 0);
        QTreeWidgetItem* repeat = outline->topLevelItem(0);
        repeat->setExpanded(true);
        QTest::mouseClick(outline->viewport(), Qt::LeftButton, {},
                          outline->visualItemRect(repeat->child(2)).center());
        user.settle();
        QVERIFY(scene().nodes.size() > folded && !user.selected(Side::After).isEmpty());
        user.pane(Side::After)->setFocus();
        user.press(Qt::Key_U);
        QCOMPARE(scene().nodes.size(), scene().snapshot.blocks.size());
        QVERIFY(!outline->isVisible());
    }

    void functionsSortBySizeAndTheSourceOpensAtOne() {
        Driver user(writeScratch("two.cl", "kernel void tiny(global int* p) { *p = 1; }" +
                                               QByteArray(200, '\n') + branchy));
        auto* picker = user.find<QComboBox>("functionPicker");
        user.find<QToolButton>("sortFunctions")->menu()->actions().last()->trigger();
        QCOMPARE(picker->itemText(0), "k");
        QCOMPARE(picker->currentText(), "tiny");
        user.press(Qt::Key_K, Qt::ControlModifier);
        user.type("k");
        user.press(Qt::Key_Return);
        user.press(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(user.find<QPlainTextEdit>("editor")->cursorForPosition({0, 0}).blockNumber() > 180);
    }

    void aLostIncomingValueIsMarkedInBothPanes() {
        Driver user(example("goto.hip"));
        user.press(Qt::Key_F7);
        user.press(Qt::Key_F8);
        for (const auto& [side, phi] :
             {std::pair(Side::Before, "%total.1 = phi"), {Side::After, "%total.1.moved = phi"}}) {
            const Snapshot& snapshot = user.workspace.presenter.comparison()->snapshots[side];
            const FindingMarks& marks = user.workspace.selection.emphasis(side).finding;
            QTRY_VERIFY(snapshot.textAt(marks.instruction).starts_with(phi));
            QCOMPARE(std::pair(marks.from, marks.to),
                     std::pair(indexOf(snapshot, "if.then9"), indexOf(snapshot, "right")));
        }
        // Lane 0 goes right first: (0 ^ 5) + 100, and 1000 more in the tail.
        QTRY_VERIFY(user.inspector().contains("in right lost its incoming value from if.then9"));
        QVERIFY(user.inspector().contains(QRegularExpression("Expected\\s+1105\\s+Actual\\s+0")));
        // Links do nothing while the page is about to be written again.
        QTRY_COMPARE((user.clickLink("inspector", "%total.1.moved"), user.selected(Side::After)),
                     "irr.guard");
    }
};

QTEST_MAIN(CostsTest)
#include "costs_test.moc"
