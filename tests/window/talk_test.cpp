#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/window/driver.h"

using namespace lanescope;
using namespace lanescope::test;

namespace {

QListWidget* openSlides(Driver& user) {
    user.press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
    return user.find<QListWidget>("slides");
}

/// The text of each page.
QStringList saveSlides(Driver& user) {
    user.fillDialog({});
    const QString path = scratchPath(QTest::currentTestFunction() + QString(".pdf"));
    user.answerDialog(path);
    if (!QTest::qWaitFor([&] { return QFileInfo::exists(path); }, 60000))
        return {};
    return QString(runProgram("pdftotext", {"-raw", path, "-"}).out)
        .split('\f', Qt::SkipEmptyParts)
        .replaceInStrings("\n", " ");
}

} // namespace

class TalkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPresentationHasOnlyGraphsAndLanes() {
        Driver user(example("divergent-diamond.ll"));
        const double zoom = user.pane(Side::After)->camera().zoom;
        const int type = user.find<QWidget>("afterHeader")->fontMetrics().height();
        const auto visibleDocks = [&] {
            return std::ranges::count_if(user.window->findChildren<QDockWidget*>(), &QWidget::isVisible);
        };
        user.press(Qt::Key_F11);
        QVERIFY(visibleDocks() == 0 && !user.window->menuBar()->isVisible());
        QVERIFY(user.pane(Side::After)->camera().zoom > zoom &&
                user.find<QWidget>("afterHeader")->fontMetrics().height() > 1.5 * type);
        user.press(Qt::Key_Right);
        QVERIFY(user.steps().startsWith("structurizecfg -> "));
        user.press(Qt::Key_W);
        QVERIFY(visibleDocks() == 1 && user.find<QWidget>("afterTimeline")->isVisible());
        user.press(Qt::Key_F11);
        QVERIFY(visibleDocks() == 4 && user.window->menuBar()->isVisible());
    }

    void aRemoteStepsAndEscapeLeaves() {
        Driver user(example("temporal-counter.ll"));
        user.press(Qt::Key_3);
        user.press(Qt::Key_Home);
        user.press(Qt::Key_F11);
        const QString first = user.steps();
        user.press(Qt::Key_PageDown);
        QTRY_VERIFY(user.steps() != first);
        user.settle();
        QVERIFY(user.isInView(Side::After, "entry") && user.isInView(Side::After, "done"));
        user.click("presentBack");
        QCOMPARE(user.steps(), first);
        user.press(Qt::Key_Escape);
        QVERIFY(user.window->menuBar()->isVisible());
    }

    void aLessonIsPresentedWithItsText() {
        Driver user(example("search-loop.ll"));
        user.press(Qt::Key_L, Qt::ControlModifier);
        user.clickLink("learn", "Divergent loop exits");
        user.press(Qt::Key_F11);
        const auto* text = user.find<QTextBrowser>("learn");
        QVERIFY(text->isVisible() && !text->toPlainText().contains("Lanes that are done"));
        user.press(Qt::Key_PageDown);
        QTRY_VERIFY(text->toPlainText().contains("Lanes that are done"));
        QTRY_VERIFY(user.find<QWidget>("afterTimeline")->isVisible());
    }

    void theSlidesAreTheListedStepsThatStayTicked() {
        Driver user(example("search-loop.ll"));
        user.click("graphChangesOnly");
        const QStringList listed = user.listedPasses();
        QListWidget* list = openSlides(user);
        QCOMPARE(list->count(), listed.size());
        QTest::keyClick(list, Qt::Key_Space); // the input
        const QStringList pages = saveSlides(user);
        QCOMPARE(pages.size(), listed.size() - 1);
        for (int page = 0; page < pages.size(); ++page)
            QVERIFY2(pages[page].startsWith(listed[page + 1] + ' '), qPrintable(pages[page]));
    }

    void aKeptViewHasItsWaveAndItsReasons() {
        Driver user(example("temporal-counter.ll"));
        user.press(Qt::Key_Home);
        user.press(Qt::Key_W);
        user.clickBlock(Side::After, "loop");
        QTRY_VERIFY(user.inspector().contains("It goes by %more"));
        user.press(Qt::Key_S);
        user.press(Qt::Key_End);
        openSlides(user);
        const QStringList pages = saveSlides(user);
        QCOMPARE(pages.size(), 1);
        for (const char* text : {"The input", "It goes by %more", "The lanes of each block"})
            QVERIFY2(pages.front().contains(text), text);
    }
};

QTEST_MAIN(TalkTest)
#include "talk_test.moc"
