// The Source tab, pasting and saving, in the real window.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"
#include "tests/window/driver.h"
#include "views/source/code_editor.h"

using namespace lanescope;
using namespace lanescope::test;
#include "core/client/session/files.h"

namespace {

const QByteArray diamond = "define amdgpu_kernel void @k(ptr addrspace(1) %out) {\nentry:\n  %t = call i32 "
                           "@llvm.amdgcn.workitem.id.x()\n  br label %test\n"
                           "test:\n  %c = icmp ult i32 %t, 8\n  br i1 %c, label %then, label %done\nthen:\n  "
                           "store i32 1, ptr addrspace(1) %out\n  br label %done\ndone:\n  ret void\n}\n";

CodeEditor& editorOf(Driver& user) {
    return *static_cast<CodeEditor*>(user.find<QPlainTextEdit>("editor"));
}

/// Leaves the text selected, as the editor's own search does.
void findInSource(Driver& user, const QString& text) {
    if (!editorOf(user).hasFocus())
        user.press(Qt::Key_E);
    user.press(Qt::Key_Home, Qt::ControlModifier);
    user.press(Qt::Key_F, Qt::ControlModifier);
    user.type(text);
    user.press(Qt::Key_Escape);
}

bool isDivergent(Driver& user, const std::string& block) {
    return blockOf(user.pane(Side::After)->scene()->snapshot, block).divergentBranch;
}

void replaceOnDisk(const QString& path, const QByteArray& content) {
    QVERIFY(!saveFile(path, content));
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theGraphFollowsAndKeepsItsPlace() {
        Driver user(writeScratch("live.ll", diamond), {.passes = "sink,verify"});
        user.press(Qt::Key_Home);
        findInSource(user, "%t, 8");
        user.clickBlock(Side::After, "then");
        QCOMPARE(editorOf(user).litLines(), (std::vector{8, 9, 10}));
        editorOf(user).setFocus();
        QVERIFY(isDivergent(user, "test"));
        user.type("7, 8");
        QVERIFY(!isDivergent(user, "test"));

        // A new block above it gives the selected one another identity.
        user.press(Qt::Key_End);
        user.type(" br label %extra extra:");
        QVERIFY(indexOf(user.pane(Side::After)->scene()->snapshot, "extra") > 0);
        QCOMPARE(user.selected(Side::After), "then");
        QCOMPARE(user.steps(), " -> input");
        QCOMPARE(user.window->windowTitle(), "live.ll • — Lanescope");

        user.type(" oops");
        QTRY_VERIFY(user.banner().contains("last text that compiled"));
        QVERIFY(user.find<QListWidget>("problems")->item(0)->text().startsWith("Line 6: "));
        QCOMPARE(user.selected(Side::After), "then");
        while (editorOf(user).document()->isUndoAvailable())
            user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.banner().isEmpty() && isDivergent(user, "test") &&
                !user.workspace.document.isModified());
    }

    void sourceAndGraphSelectEachOther() {
        Driver user(example("goto.hip"));
        user.press(Qt::Key_Home);
        findInSource(user, "total ^ 5");
        user.press(Qt::Key_Down);
        QCOMPARE(user.selected(Side::After), "right");
        user.clickBlock(Side::After, "left");
        QVERIFY(std::ranges::count(editorOf(user).litLines(), 10) == 1 &&
                std::ranges::count(editorOf(user).litLines(), 14) == 0);
    }

    void assemblyIsDrawnAndItsBlocksLeadToTheirLines() {
        Driver user(writeScratch(
            "k.s", "  v_cmp_gt_u32 vcc, 5, v0\n  s_and_saveexec_b64 s[0:1], vcc\n  s_cbranch_execz done\n"
                   "  v_mov_b32 v1, 7\ndone:\n  s_or_b64 exec, exec, s[0:1]\n  s_endpgm\n"));
        QCOMPARE(user.pane(Side::After)->scene()->nodes.size(), 3);
        QTRY_VERIFY(user.inspector().contains("1 divergent branch"));
        QVERIFY(!user.find<QComboBox>("pipeline")->isEnabled());
        user.press(Qt::Key_E);
        user.clickBlock(Side::After, "bb.1");
        QCOMPARE(editorOf(user).litLines(), std::vector{4});
    }

    void aDiagnosticLeadsToItsPlace() {
        Driver user(writeScratch(
            "bad.cl", "kernel void k(global int* out) {\n  out[0] = missing;\n  out[1] = absent;\n}\n"));
        user.click("remedy");
        QCOMPARE(editorOf(user).textCursor().blockNumber(), 1);
        auto* problems = user.find<QListWidget>("problems");
        QTest::mouseClick(problems->viewport(), Qt::LeftButton, {},
                          problems->visualItemRect(problems->item(1)).center());
        QCOMPARE(
            editorOf(user).textCursor().block().text().sliced(editorOf(user).textCursor().positionInBlock()),
            "absent;");
    }

    void savingKeepsTheFilesForm() {
        const auto windows = [](const QByteArray& text) {
            return QByteArray(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
                "; Größe\u00a0\r\n" + QString(text).replace("\n", "\r\n")));
        };
        const auto latin = [](const QByteArray& text) {
            return "; Gr\xf6\xdf"
                   "e\n" +
                   text;
        };
        for (const std::function<QByteArray(const QByteArray&)>& form :
             {std::function<QByteArray(const QByteArray&)>(windows), {latin}}) {
            const QString path = writeScratch("form.ll", form(diamond));
            Driver user(path);
            findInSource(user, "i32 1,");
            user.type("i32 2,");
            user.press(Qt::Key_S, Qt::ControlModifier);
            QCOMPARE(readFile(path), form(QByteArray(diamond).replace("i32 1,", "i32 2,")));
        }
    }

    void aChangeOnDiskReloads() {
        const QString path = writeScratch("watched.ll", diamond);
        Driver user(path);
        user.press(Qt::Key_Home);
        for (const bool isUniform : {true, false}) {
            replaceOnDisk(path, isUniform ? QByteArray(diamond).replace("%t, 8", "7, 8") : diamond);
            QTRY_COMPARE(isDivergent(user, "test"), !isUniform);
        }
    }

    void editsAreNeverLost() {
        const QString path = writeScratch("kept.ll", diamond);
        Driver user(path);
        findInSource(user, "i32 1,");
        user.type("i32 77,");
        const auto isKept = [&] {
            return editorOf(user).toPlainText().contains("i32 77,") && user.workspace.document.isModified();
        };
        replaceOnDisk(path, "; theirs\n" + diamond);
        QTRY_VERIFY(user.banner().contains("changed on disk"));
        QVERIFY(isKept());
        for (const int key : {Qt::Key_R, Qt::Key_Q, Qt::Key_S}) {
            user.press(key, Qt::ControlModifier);
            user.answerBox("Cancel");
            QVERIFY(isKept() && user.window->isVisible() && readFile(path).startsWith("; theirs"));
        }
        user.chooseFromMenuBar({"File", "Examples", "Nested loops"});
        user.answerBox("Cancel");
        user.workspace.session.setOptions({.passes = "trigger-crash-function"});
        user.settle();
        QVERIFY(user.banner().contains("crashed") && isKept());

        user.press(Qt::Key_Q, Qt::ControlModifier);
        user.answerBox("Save");
        user.answerBox("Yes");
        QVERIFY(readFile(path).contains("i32 77,") && !user.window->isVisible());
    }

    void aFailedSaveSpoilsNothing() {
        QDir().mkpath(scratchPath("gone"));
        Driver user(writeScratch("gone/k.ll", diamond));
        findInSource(user, "i32 1,");
        user.type("i32 2,");
        QDir(scratchPath("gone")).removeRecursively();
        user.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(user.banner().contains("cannot write") && user.workspace.document.isModified());
    }

    void theClipboardOpens() {
        Driver user(example("search-loop.ll"));
        QApplication::clipboard()->setText("Look:\n```llvm\n" + diamond + "```\n");
        user.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(user.window->windowTitle(), "Pasted text — Lanescope");
        QCOMPARE(qt(user.workspace.presenter.shown().function), "k");
    }

    void refusalsOfferAWayOn() {
        for (const QByteArray& text : {QByteArray(diamond)
                                           .replace("%t, 8", "%late, 8")
                                           .replace("  store", "  %late = add i32 %t, 1\n  store"),
                                       "target triple = \"x86_64-linux-gnu\"\n" + diamond}) {
            Driver user(writeScratch("odd.ll", text));
            QVERIFY(!user.pane(Side::After)->scene());
            user.click("remedy");
            QVERIFY(indexOf(user.pane(Side::After)->scene()->snapshot, "then") > 0);
        }
    }

    void runLinesAreOnTheToolbar() {
        Driver user(writeScratch("lit.ll", "; RUN: opt -S -simplifycfg %s | FileCheck %s\n" + diamond));
        auto* pipeline = user.find<QComboBox>("pipeline");
        QCOMPARE(pipeline->itemText(pipeline->count() - 1).trimmed(), "RUN 1: opt -S -simplifycfg %s");
        pipeline->setFocus();
        pipeline->showPopup();
        QTest::keyClick(pipeline->view(), Qt::Key_End);
        QTest::keyClick(pipeline->view(), Qt::Key_Return);
        user.settle();
        QCOMPARE(user.listedPasses(), QStringList({"input", "simplifycfg"}));
    }

    void aLogOpens() {
        const QString log =
            runLlvm("llc", {"-mcpu=gfx90a", "-print-after-all", example("search-loop.ll"), "-o", "/dev/null"})
                .err;
        Driver user(writeScratch("passes.log", log.toUtf8()));
        QCOMPARE(user.steps(), "unify-loop-exits -> structurizecfg");
        QCOMPARE(user.find<QLabel>("target")->text().section(" · ", 2, 2), "log");
        user.press(Qt::Key_W);
        QCOMPARE(user.workspace.wave.run(Side::After)->ending, Ending::Finished);
    }
};

QTEST_MAIN(EditingTest)
#include "editing_test.moc"
