// How files get into the real window, what it says when things fail, and what it remembers.
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/support/troubles.h"
#include "tests/window/driver.h"

using namespace lanescope;
using namespace lanescope::test;

class FilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSettingsKeepFlagsThatNeedQuotes() {
        const std::vector<std::string> flags{"-DNAME=\"x y\"", "-I", "/it's here", "-DPLAIN"};
        Driver user(example("goto.hip"), {.clangFlags = flags});
        user.press(Qt::Key_Comma, Qt::ControlModifier);
        user.fillDialog({});
        QVERIFY(user.workspace.session.options().clangFlags == flags);
    }

    void aPastedCommandGivesTheFlags() {
        Driver user(writeScratch("k.hip", "__global__ void NAME(int* out) { out[0] = SIZE; }\n"));
        QVERIFY(user.banner().contains("SIZE"));
        user.press(Qt::Key_Comma, Qt::ControlModifier);
        user.fillDialog({{"compileCommand", "hipcc -DNAME=fill -D SIZE=4 --offload-arch=gfx1100 -c k.hip"}});
        QCOMPARE(user.workspace.presenter.shown().function, "_Z4fillPi");
        QCOMPARE(user.find<QComboBox>("processor")->currentText(), "gfx1100");
    }

    void aFileIsFoundAgainAfterItsFolderWasAway() {
        const QString path = folderOf("cleaned", {example("search-loop.ll")}) + "/search-loop.ll";
        Driver user(path);
        QDir(scratchPath("cleaned")).removeRecursively();
        QTRY_VERIFY_WITH_TIMEOUT(user.workspace.document.isFileMissing(), 60000);
        user.settle();
        QDir().mkpath(scratchPath("cleaned"));
        writeScratch("cleaned/search-loop.ll", "define void @other() {\nret void\n}");
        QTRY_COMPARE_WITH_TIMEOUT(user.workspace.presenter.shown().function, "other", 60000);
    }

    void everyExampleOpensFromItsMenu() {
        Driver user;
        QStringList opened;

        for (const QAction* action : user.find<QMenu>("examples")->actions()) {
            user.chooseFromMenuBar({"File", "Examples", action->text()});
            QCOMPARE(user.banner(), "");
            QVERIFY(user.pane(Side::After)->scene()->nodes.size() >= 3);
            opened << QFileInfo(user.workspace.session.path()).fileName();
        }
        opened.sort();
        QCOMPARE(opened, QDir(example("")).entryList(QDir::Files, QDir::Name));
    }

    void dropping() {
        Driver user;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(example("nested-loops.ll"))});
        QDragEnterEvent enter({600, 300}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(user.window.get(), &enter);
        QVERIFY(enter.isAccepted());
        QDropEvent drop({600, 300}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(user.window.get(), &drop);
        QCOMPARE(drop.dropAction(), Qt::CopyAction);
        user.settle();
        QCOMPARE(qt(user.workspace.presenter.shown().function), "scan");
    }

    void aParseErrorShowsItsLineAndReloadingRecovers() {
        const QString path = writeScratch("typo.ll", "define void @f() {\n  rte void\n}\n");
        Driver user(path);
        QVERIFY(user.banner().startsWith(path + ":2:3: expected instruction opcode\n  rte void\n  ^"));
        QVERIFY(!user.pane(Side::After)->scene());
        writeScratch("typo.ll", "define void @f() {\n  ret void\n}\n");
        user.press(Qt::Key_F5);
        QCOMPARE(user.banner(), "");
        QVERIFY(user.pane(Side::After)->scene());
    }

    void aMissingFileIsSaid() { QVERIFY(Driver(scratchPath("absent.ll")).banner().contains("No such file")); }

    void aCrashLeavesTheEarlierSteps() {
        Driver user(example("search-loop.ll"), crashingOptions());
        QCOMPARE(user.banner(), "LLVM crashed in trigger-crash-function on collatz\nAborted");
        QCOMPARE(user.listedPasses(), QStringList({"input", "sink", "trigger-crash-function"}));
        QCOMPARE(user.steps(), "input -> sink");
        user.clickTab("Log");
        QVERIFY(user.find<QPlainTextEdit>("log")->toPlainText().contains("Stack trace"));
    }

    void aHangShowsProgressAndCanBeCancelled() {
        Driver user;
        user.workspace.session.open(example("search-loop.ll"), hangingOptions());
        QTRY_COMPARE_WITH_TIMEOUT(user.find<QLabel>("activity")->text(), "Working: pgo-instr-use", 60000);
        QTRY_COMPARE_WITH_TIMEOUT(user.steps(), "input -> sink", 60000);
        user.click("cancelButton");
        QCOMPARE(user.banner(), "Cancelled in pgo-instr-use\n");
        QCOMPARE(user.steps(), "input -> sink");
        QVERIFY(!user.find<QWidget>("cancelButton")->isVisible());
    }

    void anExportThatFailsSaysSo() {
        Driver user(example("uniform-diamond.ll"));
        user.chooseFromMenuBar({"File", "Export"});
        user.answerDialog(scratchPath("picture.gif"));
        QTRY_VERIFY_WITH_TIMEOUT(user.banner().startsWith("cannot tell the format"), 60000);
    }

    void choicesAndRecentFilesAreRemembered() {
        const QString path = writeScratch("mine.ll", readFile(example("nested-loops.ll")));
        {
            Driver user(path);
            user.press(Qt::Key_2);
            user.chooseFromMenuBar({"View", "Appearance", "Dark"});
            user.chooseFromMenuBar({"View", "Highlight", "Region"});
            user.chooseFromMenuBar({"View", "Panels", "Legend"});
            user.click("graphChangesOnly");
            user.press(Qt::Key_Q, Qt::ControlModifier);
            QVERIFY(!user.window->isVisible());
        }
        Driver user(/*keepSettings=*/true);
        user.chooseFromMenuBar({"File", "Open recent", path});
        QCOMPARE(qt(user.workspace.presenter.shown().function), "scan");
        QCOMPARE(user.workspace.options.detail(), Detail::ControlFlow);
        QVERIFY(user.workspace.options.look().highlights.has(Highlight::Region));
        QVERIFY(!user.find<QWidget>("legend")->isVisible());
        QVERIFY(user.find<QCheckBox>("graphChangesOnly")->isChecked());
        QCOMPARE(user.pane(Side::After)->grab().toImage().pixelColor(1, 1), Theme::dark().canvas);
    }
};

QTEST_MAIN(FilesTest)
#include "files_test.moc"
