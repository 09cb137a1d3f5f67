// Workspace files and recovery, in the window.
#include "app/window/recovery.h"
#include "core/client/workspace/workspace_file.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/window/driver.h"

using namespace lanescope;
using namespace lanescope::test;

namespace {

const auto control = Qt::ControlModifier;

QString saveWorkspace(Driver& user, const QString& name) {
    user.press(Qt::Key_S, control | Qt::AltModifier);
    user.answerDialog(scratchPath(name + ".lanescope"));
    return scratchPath(name + ".lanescope");
}

void open(Driver& user, const QString& path) {
    user.press(Qt::Key_O, control);
    user.answerDialog(path);
}

void setArguments(Driver& user, const QString& text) {
    user.click("arguments");
    user.type(text);
    user.press(Qt::Key_Return);
    user.press(Qt::Key_Escape);
}

QString textOf(Driver& user) {
    return QString::fromStdString(user.workspace.session.source().bytes);
}

void typeAtTop(Driver& user, const QString& line) {
    user.press(Qt::Key_E);
    user.press(Qt::Key_Home, control);
    user.type(line);
    user.press(Qt::Key_Return);
    user.press(Qt::Key_Escape);
}

bool copyHas(const QString& folder, const QByteArray& text) {
    return std::ranges::any_of(QDir(folder).entryInfoList({"open-*.lanescope"}), [&](const QFileInfo& file) {
        return readFile(file.filePath()).contains(text);
    });
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aWorkspaceComesBackAsItWas() {
        QString path;
        QImage picture;
        {
            const QString kernel = writeScratch("gone.ll", readFile(example("nested-loops.ll")));
            Driver user(kernel, {.processor = "gfx1100"});
            user.press(Qt::Key_Home);
            user.press(Qt::Key_B);
            user.clickPass("structurizecfg");
            user.press(Qt::Key_2);
            user.press(Qt::Key_W);
            setArguments(user, "rows=3");
            for (const int key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Down, Qt::Key_Z, Qt::Key_Period,
                                  Qt::Key_Period, Qt::Key_Plus})
                user.press(key);
            QVERIFY(!user.workspace.options.folding().folds.empty() &&
                    user.workspace.wave.input().arguments.size() == 1);
            picture = user.pane(Side::After)->grab().toImage();
            path = saveWorkspace(user, "whole");
            QVERIFY(QFile::remove(kernel));
        }
        Driver user(false);
        open(user, path);
        QCOMPARE(user.window->windowTitle(), "whole.lanescope: gone.ll — Lanescope");
        QCOMPARE(user.steps(), "input -> structurizecfg");
        QVERIFY(user.workspace.session.options().processor == "gfx1100" &&
                user.workspace.wave.visit(Side::After) == 1);
        QCOMPARE(user.find<QLineEdit>("arguments")->text(), "rows=3");
        const QImage now = user.pane(Side::After)->grab().toImage();
        QCOMPARE(now.size(), picture.size());
        int differing = 0;
        for (int y = 0; y < now.height(); ++y)
            for (int x = 0; x < now.width(); ++x)
                differing += std::abs(qGray(now.pixel(x, y)) - qGray(picture.pixel(x, y))) > 100;
        QVERIFY2(differing < now.width() * now.height() / 50, qPrintable(QString::number(differing)));
        QCOMPARE(user.workspace.options.folding().folds.size(), 1);
    }

    void findingsComeBackOrAreMissedAloud() {
        Driver user(example("irreducible.ll"));
        user.press(Qt::Key_F7);
        user.press(Qt::Key_F8);
        const QString block = user.selected(Side::After);
        const QString path = saveWorkspace(user, "finding");
        Driver reader(false);
        open(reader, path);
        QVERIFY(reader.workspace.shownFinding() && reader.selected(Side::After) == block &&
                reader.banner().isEmpty());
        open(reader,
             writeScratch("other.lanescope", readFile(path).replace("hang:fix-irreducible", "hang:sink")));
        QVERIFY2(reader.banner().contains("did not show again") && reader.banner().contains("hang:sink"),
                 qPrintable(reader.banner()));
    }

    void aReportIsOfTheTextAsEdited() {
        Driver user(writeScratch("renamed.ll", readFile(example("irreducible.ll"))));
        QApplication::clipboard()->setText(textOf(user).replace("@k(", "@edited("));
        user.press(Qt::Key_E);
        user.press(Qt::Key_A, control);
        user.press(Qt::Key_V, control);
        user.press(Qt::Key_F7);
        user.click("reportButton");
        user.answerDialog(scratchPath("bug"), /*isQuestionNext=*/true);
        QTRY_VERIFY_WITH_TIMEOUT(!user.banner().isEmpty(), 120000);
        QVERIFY2(user.banner().contains("ready to file"), qPrintable(user.banner()));
        const QByteArray report = readFile(scratchPath("bug/report.md"));
        QVERIFY(report.contains("hang in `fix-irreducible`") && report.contains("@edited("));
    }

    void aRewriteIsComparedWithTheKeptText() {
        Driver user(writeScratch("rewrite.cl", "kernel void k(global int* p) {\n  int i = get_local_id(0);\n"
                                               "  if (i % 2)\n    p[i] = i;\n}\n"));
        user.press(Qt::Key_4, Qt::AltModifier);
        user.press(Qt::Key_B, control);
        QApplication::clipboard()->setText(textOf(user).replace("if (i % 2)", ""));
        user.press(Qt::Key_E);
        user.press(Qt::Key_A, control);
        user.press(Qt::Key_V, control);
        const auto showsTheGainAndTheFault = [](Driver& each) {
            const Profiling& profiling = each.workspace.profiling;
            // Half of the lanes were off, and the even ones now store too.
            return profiling.report(Side::Before) && profiling.report(Side::Before)->total.idleSlots > 0 &&
                   profiling.report(Side::After)->total.idleSlots == 0 &&
                   !each.workspace.comparing.function()->findings.empty();
        };
        QVERIFY(showsTheGainAndTheFault(user));
        const QString path = saveWorkspace(user, "rewrite");
        Driver reader(false);
        open(reader, path);
        QVERIFY(showsTheGainAndTheFault(reader));
    }

    void aComparisonOfTwoFilesTravelsWhole() {
        const QString baseline = writeScratch("baseline.ll", readFile(example("uniform-diamond.ll")));
        Driver user(example("divergent-diamond.ll"));
        user.workspace.comparing.start({{baseline, user.workspace.session.path()}, {}});
        user.settle();
        user.clickPass("structurizecfg");
        const QString path = saveWorkspace(user, "two");
        QFile::remove(baseline);
        Driver reader(false);
        open(reader, path);
        QVERIFY(reader.workspace.comparing.result());
        QCOMPARE(reader.steps(), "structurizecfg -> structurizecfg");
        QCOMPARE(reader.workspace.comparing.spec().labels().before, "baseline.ll");
    }

    void nothingNamedRunsUnasked() {
        const QString trace = scratchPath("ran");
        const QString build = wrappedBuild("build", "touch " + trace.toUtf8() + "; exec $real \"$@\"");
        Driver author(example("search-loop.ll"), {.llvm = build.toStdString()});
        author.press(Qt::Key_S);
        const QString path = saveWorkspace(author, "named");
        QVERIFY(QFile::remove(trace));
        Driver user(false);
        const auto openAndAnswer = [&](const char* answer) {
            user.chooseFromMenuBar({"File", "Open…"});
            user.answerDialog(path, /*isQuestionNext=*/true);
            user.answerBox(answer);
        };
        openAndAnswer("Cancel");
        QVERIFY(!user.workspace.session.recording());
        openAndAnswer("No");
        user.press(Qt::Key_F11);
        user.press(Qt::Key_F11);
        QVERIFY(user.workspace.deck.current() == 0 && user.workspace.presenter.comparison() &&
                !QFileInfo::exists(trace));
        openAndAnswer("Yes");
        QVERIFY(QFileInfo::exists(trace));
    }

    void aFileThatAnotherHasWrittenIsNotReplacedUnasked() {
        Driver user(example("search-loop.ll"));
        const QString path = saveWorkspace(user, "shared");
        QFile theirs(path);
        QVERIFY(theirs.open(QIODevice::Append) && theirs.write("\n\n") == 2 && theirs.flush());
        theirs.setFileTime(QDateTime::currentDateTime().addSecs(5), QFile::FileModificationTime);
        saveWorkspace(user, "mine");
        QVERIFY(readFile(path).endsWith("\n\n") && QFileInfo::exists(scratchPath("mine.lanescope")));
    }

    void quittingAsksAboutSlides() {
        Driver user(example("search-loop.ll"));
        user.press(Qt::Key_S);
        user.press(Qt::Key_Q, control);
        user.answerBox("Cancel");
        QVERIFY(user.window->isVisible() && user.window->windowTitle().contains("•"));
        user.press(Qt::Key_Q, control);
        user.answerBox("Save");
        auto* name = QApplication::activeModalWidget()->findChild<QLineEdit*>("fileNameEdit");
        name->setText(scratchPath("quit"));
        QTest::keyClick(name, Qt::Key_Return);
        QTRY_VERIFY(!user.window->isVisible());
        QCOMPARE(readWorkspace(scratchPath("quit.lanescope"))->slides.size(), 1);
    }

    void aSlideOfAnotherKernelDoesNotReplaceTheWorkspacesOwn() {
        Driver user(example("search-loop.ll"));
        user.press(Qt::Key_S);
        user.chooseFromMenuBar({"File", "New", "LLVM IR"});
        typeAtTop(user, "; mine");
        const QString path = saveWorkspace(user, "own");
        user.press(Qt::Key_F11);
        user.workspace.deck.setCurrent(none);
        user.click("presentOn");
        user.press(Qt::Key_F11);
        QVERIFY(textOf(user).contains("collatz"));
        user.press(Qt::Key_S, control | Qt::AltModifier);
        QVERIFY(readWorkspace(path)->view.kernel.source->bytes.starts_with("; mine"));
        user.chooseFromMenuBar({"File", "Go back"});
        QVERIFY(textOf(user).startsWith("; mine"));
        typeAtTop(user, "; more");
        user.press(Qt::Key_S, control);
        QVERIFY(readWorkspace(path)->view.kernel.source->bytes.starts_with("; more") &&
                !user.window->windowTitle().contains("•"));
    }

    void unsavedWorkComesBackAfterACrash_data() {
        QTest::addColumn<bool>("changesOnDisk");
        QTest::newRow("as it was") << false;
        QTest::newRow("changed since") << true;
    }
    void unsavedWorkComesBackAfterACrash() {
        QFETCH(bool, changesOnDisk);
        const QString folder = scratchPath(QString("recovery%1").arg(changesOnDisk));
        const QByteArray original = readFile(example("search-loop.ll"));
        const QString kernel = writeScratch("edited.ll", original);
        {
            Driver user(kernel);
            new Recovery(*user.window, user.workspace, folder);
            user.clickPass("unify-loop-exits");
            user.press(Qt::Key_S);
            typeAtTop(user, "; unsaved");
            QTRY_VERIFY(copyHas(folder, "; unsaved"));
            Driver second(false);
            new Recovery(*second.window, second.workspace, folder);
            QVERIFY(!QApplication::activeModalWidget()); // the first is still at work
        } // neither was closed
        if (changesOnDisk)
            writeScratch("edited.ll", "; theirs\n" + original);
        Driver user(false);
        new Recovery(*user.window, user.workspace, folder);
        user.answerBox("Yes");
        QVERIFY(textOf(user) == "; unsaved\n" + original && user.steps().endsWith("-> unify-loop-exits"));
        QVERIFY(user.workspace.deck.count() == 1 && user.workspace.deck.isModified());
        user.press(Qt::Key_S, control);
        if (changesOnDisk)
            user.answerBox("Cancel");
        QVERIFY(readFile(kernel).startsWith(changesOnDisk ? "; theirs" : "; unsaved"));
    }

    void theViewOutlastsQuitting() {
        const QString folder = scratchPath("last");
        {
            Driver user(example("exit-ballot.ll"));
            new Recovery(*user.window, user.workspace, folder);
            user.press(Qt::Key_Home);
            user.press(Qt::Key_W);
            setArguments(user, "n=2");
            user.press(Qt::Key_Q, control);
        }
        QCOMPARE(QDir(folder).entryList(QDir::Files), QStringList{"last.lanescope"});
        Driver user(example("search-loop.ll"));
        new Recovery(*user.window, user.workspace, folder);
        user.window->greet();
        user.clickLink("learn", "Continue where");
        QCOMPARE(user.window->windowTitle(), "exit-ballot.ll — Lanescope");
        QVERIFY(user.steps().endsWith("-> input") && user.workspace.wave.run(Side::After));
        QCOMPARE(user.find<QLineEdit>("arguments")->text(), "n=2");
    }

    void aFileOfVersion1OpensWhole() {
        const QString path = LANESCOPE_SOURCE "/tests/workspace/version-1.lanescope";
        Driver user(false);
        open(user, path);
        QVERIFY(user.workspace.shownFinding() && user.workspace.wave.run(Side::After) &&
                user.banner().isEmpty());
        QVERIFY(user.steps().endsWith("-> fix-irreducible") && user.selected(Side::After) == "right");
        user.press(Qt::Key_F11);
        QCOMPARE(user.find<QLabel>("slideTitle")->text(), "Two ways in");
        QVERIFY(user.steps().endsWith("-> input"));
        const QString pdf = scratchPath("deck.pdf");
        QCOMPARE(runLanescope({"render", path, "--slides", "-o", pdf}).exitCode, 0);
        const QByteArray text = runProgram("pdftotext", {pdf, "-"}).out;
        QVERIFY(text.contains("Two ways in") && text.contains("choose"));
    }
};

QTEST_MAIN(SavingTest)
#include "saving_test.moc"
