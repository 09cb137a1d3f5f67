// Panels, layouts and new documents.
#include "tests/support/inputs.h"
#include "tests/support/pixels.h"
#include "tests/window/driver.h"

using namespace lanescope;
using namespace lanescope::test;

namespace {

bool shows(Driver& user, const char* name) {
    return user.find<QWidget>(name)->isVisible();
}

QList<QRect> placesOfPanels(Driver& user) {
    QList<QRect> places;
    for (const QDockWidget* dock : user.window->findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly))
        if (dock->isVisible() && dock->x() >= 0)
            places << dock->geometry();
    std::ranges::sort(places, {}, [](const QRect& each) { return std::pair(each.x(), each.y()); });
    return places;
}

QColor colourAt(Driver& user, int line, int column) {
    auto* editor = user.find<QPlainTextEdit>("editor");
    editor->grab();
    for (const auto& range : editor->document()->findBlockByNumber(line - 1).layout()->formats())
        if (range.start <= column && column < range.start + range.length)
            return range.format.foreground().color();
    return {};
}

} // namespace

class DeskTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachLayoutShowsWhatItsJobNeeds() {
        Driver user(example("search-loop.ll"));
        const QList<QRect> standard = placesOfPanels(user);
        user.chooseFromMenuBar({"View", "Layout", "Debugging"});
        QVERIFY(shows(user, "editor") && shows(user, "afterTimeline") && shows(user, "diffView"));
        QVERIFY(user.workspace.wave.isOn() && !user.workspace.profiling.isOn());
        user.press(Qt::Key_4, Qt::AltModifier);
        QVERIFY(shows(user, "editor") && shows(user, "profilePanel") &&
                user.workspace.profiling.report(Side::After));
        user.press(Qt::Key_2, Qt::AltModifier);
        QVERIFY(shows(user, "learn") && !shows(user, "diffView") && !shows(user, "skipUniformRegions"));
        user.press(Qt::Key_1, Qt::AltModifier);
        user.chooseFromMenuBar({"View", "Panels", "Inspector"});
        QVERIFY(!shows(user, "inspector"));
        user.chooseFromMenuBar({"View", "Layout", "Reset"});
        QCOMPARE(placesOfPanels(user), standard);
    }

    void theFirstStartIsForABeginnerUntilTheyBringAFile() {
        Driver user(example("search-loop.ll"));
        user.window->greet();
        user.settle();
        QVERIFY(shows(user, "learn") && !shows(user, "diffView") && !shows(user, "skipUniformRegions"));
        user.press(Qt::Key_W);
        QVERIFY(shows(user, "afterTimeline"));
        user.press(Qt::Key_W);
        QVERIFY(user.find<QWidget>("lanesDock")->isHidden());
        user.press(Qt::Key_O, Qt::ControlModifier);
        user.answerDialog(writeScratch("mine.ll", readFile(example("search-loop.ll"))));
        QVERIFY(shows(user, "passList") && shows(user, "diffView") && shows(user, "skipUniformRegions"));
    }

    void aLayoutLastsUntilTheNextStart() {
        QList<QRect> places;
        {
            Driver user(example("search-loop.ll"));
            user.press(Qt::Key_4, Qt::AltModifier);
            places = placesOfPanels(user);
            user.press(Qt::Key_Q, Qt::ControlModifier);
        }
        Driver user(/*keepSettings=*/true);
        user.window->resize(1500, 940);
        user.settle();
        QVERIFY(shows(user, "editor") && !shows(user, "legend"));
        QCOMPARE(placesOfPanels(user).size(), places.size());
    }

    void settingsOfVersion1AreKept() {
        const Driver first(false);
        QFile::remove(QSettings().fileName());
        QSettings settings;
        const QSettings old(LANESCOPE_SOURCE "/tests/window/settings-version-1.conf", QSettings::IniFormat);
        for (const QString& key : old.allKeys())
            settings.setValue(key, old.value(key));
        Driver user(/*keepSettings=*/true);
        user.workspace.session.open(example("search-loop.ll"), {});
        user.settle();
        // Its user had dragged the left border to this width, and then closed that side.
        QVERIFY(!shows(user, "passList") && !shows(user, "learn"));
        user.press(Qt::Key_P, Qt::ControlModifier);
        QCOMPARE(user.find<QWidget>("passesDock")->width(), 329);
        QVERIFY(user.workspace.options.detail() == Detail::ControlFlow && shows(user, "passList") &&
                shows(user, "diffView"));
        const QRect below = user.find<QWidget>("textDock")->geometry();
        user.clickTab("Log");
        QCOMPARE(user.find<QWidget>("logDock")->geometry(), below);
    }

    void aSmallScreenGivesAComparisonItsHeight() {
        Driver user(example("irreducible.ll"));
        user.window->resize(1366, 728);
        user.settle();
        user.press(Qt::Key_D, Qt::ControlModifier);
        user.fillDialog({{"baselineBuild", "19"}});
        for (const Side side : bothSides)
            QVERIFY(user.pane(side)->height() > 500 && user.isInView(side, "entry") &&
                    user.isInView(side, "done"));
        QVERIFY(shows(user, "differences") &&
                user.find<QTextBrowser>("metrics")->toPlainText().startsWith("\nAfter the last pass"));
        user.press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(shows(user, "diffView") && shows(user, "legend"));
    }

    void aPresentationLeavesThePanelsAsTheyWere() {
        Driver user(example("search-loop.ll"));
        const QList<QRect> places = placesOfPanels(user);
        user.press(Qt::Key_F11);
        user.press(Qt::Key_Down);
        user.press(Qt::Key_F11);
        QTRY_COMPARE(placesOfPanels(user), places);
    }

    void theLegendHasOnlyWhatIsOnScreen() {
        Driver user(example("divergent-diamond.ll"));
        const auto lists = [&](const char* name) {
            return !user.find<QListWidget>("legend")->findItems(name, Qt::MatchExactly).front()->isHidden();
        };
        QVERIFY(lists("Flow block") && lists("Divergent branch") && !lists("Back edge") && !lists("Region"));
        user.press(Qt::Key_Home);
        QVERIFY(!lists("Flow block"));
    }

    void everyToolHasAnIcon() {
        Driver user(example("search-loop.ll"));
        user.window->resize(1366, 728);
        user.settle();
        const auto* toolbar = user.find<QToolBar>("toolbar");
        for (QAction* action : toolbar->actions())
            if (const auto* button = qobject_cast<QToolButton*>(toolbar->widgetForAction(action)))
                QVERIFY2(button->isVisible() && !action->icon().isNull(), qPrintable(action->text()));
    }

    void aNewKernelIsReadyToBeEdited_data() {
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("name");
        QTest::newRow("HIP") << "HIP" << "kernel.hip";
        QTest::newRow("OpenCL") << "OpenCL" << "kernel.cl";
        QTest::newRow("IR") << "LLVM IR" << "kernel.ll";
    }
    void aNewKernelIsReadyToBeEdited() {
        QFETCH(QString, entry);
        QFETCH(QString, name);
        Driver user(false);
        user.chooseFromMenuBar({"File", "New", entry});
        QCOMPARE(user.window->windowTitle(), name + " — Lanescope");
        QVERIFY(user.find<QWidget>("editor")->hasFocus() && user.banner().isEmpty());
        QVERIFY(user.workspace.presenter.comparison()->scenes.after.present.has(Highlight::DivergentBranch));
        user.press(Qt::Key_S, Qt::ControlModifier);
        user.answerDialog(scratchPath(name));
        QVERIFY(readFile(scratchPath(name)).contains("halve"));
    }

    void theEditMenuWorksOnTheSource() {
        Driver user(writeScratch("edit.cl", "kernel void k(global int* p) {\n  p[0] = 1;\n}\n"));
        const auto text = [&] { return QString::fromStdString(user.workspace.session.source().bytes); };
        const QString original = text();
        user.chooseFromMenuBar({"Edit", "Select all"});
        user.chooseFromMenuBar({"Edit", "Copy"});
        QCOMPARE(QApplication::clipboard()->text(), original);
        user.press(Qt::Key_Slash, Qt::ControlModifier);
        QCOMPARE(text(), "// kernel void k(global int* p) {\n//   p[0] = 1;\n// }\n");
        user.press(Qt::Key_Slash, Qt::ControlModifier);
        QCOMPARE(text(), original);
        user.chooseFromMenuBar({"Edit", "Undo"});
        QVERIFY(text().startsWith("//"));
        user.chooseFromMenuBar({"Edit", "Redo"});
        QCOMPARE(text(), original);
    }

    void whatCannotBeEditedHasNothingToUndo() {
        Driver user(false);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QApplication::clipboard()->setText("define void @f() {\n ret void\n}");
        user.chooseFromMenuBar({"Edit", "Paste"});
        QVERIFY(!user.workspace.session.recording() &&
                user.find<QPlainTextEdit>("editor")->toPlainText().isEmpty());
    }

    void blockCommentsSpanLines() {
        Driver user(writeScratch("comments.cl",
                                 "/* one\nint two\n*/ int three(global int* p) { return 2\n * 4; }\n"
                                 "constant char s[] = \"/*\"; // /*\nint six;\n"));
        user.press(Qt::Key_E);
        const QColor comment = Theme::light().of(Token::Comment);
        QVERIFY(colourAt(user, 2, 0) == comment && colourAt(user, 3, 0) == comment);
        QVERIFY(colourAt(user, 3, 3) != comment && colourAt(user, 4, 3) != comment &&
                colourAt(user, 6, 0) != comment);
        user.press(Qt::Key_Home, Qt::ControlModifier);
        user.press(Qt::Key_Delete);
        QVERIFY(colourAt(user, 2, 0) != comment);
    }

    void aLessonsKernelBecomesOnesOwn() {
        Driver user(example("search-loop.ll"));
        user.press(Qt::Key_L, Qt::ControlModifier);
        for (const char* lesson :
             {"Waves, lanes and the exec mask", "From Flow blocks to exec-mask instructions"}) {
            user.clickLink("learn", lesson); // the two have one kernel
            QCOMPARE(user.window->windowTitle(), lesson + QString(" — Lanescope"));
            QVERIFY(user.find<QTextEdit>("lessonCode")->toPlainText().contains("lane * lane"));
            user.click("lessonContents");
        }
        user.clickLink("learn", "Joins and phis");
        user.click("copyKernel");
        QCOMPARE(user.window->windowTitle(), "kernel.ll — Lanescope");
        user.press(Qt::Key_A, Qt::ControlModifier);
        QApplication::clipboard()->setText("kernel void k(global int* p) { if (p[0]) p[1] = 2; }\n");
        user.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(colourAt(user, 1, 31), Theme::light().of(Token::Opcode)); // "if"
        QCOMPARE(colourAt(user, 1, 0), Theme::light().of(Token::Global));
    }
};

QTEST_MAIN(DeskTest)
#include "desk_test.moc"
