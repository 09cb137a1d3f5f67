#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/window/driver.h"
#include "views/lanes/timeline.h"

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
            return std::ranges::count_if(user.window->findChildren<QDockWidget*>(), [](const QWidget* dock) {
                return dock->isVisible() && dock->x() >= 0;
            });
        };
        user.press(Qt::Key_F11);
        QVERIFY(visibleDocks() == 0 && !user.window->menuBar()->isVisible());
        QVERIFY(user.pane(Side::After)->camera().zoom > zoom &&
                user.find<QWidget>("afterHeader")->fontMetrics().height() > 1.5 * type);
        user.press(Qt::Key_Right);
        QVERIFY(user.steps().startsWith("structurizecfg -> "));
        user.press(Qt::Key_W);
        QVERIFY(visibleDocks() == 1 && user.find<QWidget>("afterTimeline")->isVisible());
        const double rowHeight =
            static_cast<Timeline*>(user.find<QWidget>("afterTimeline"))->cellRect(0, 0).height();
        user.press(Qt::Key_Down);
        QTRY_VERIFY(user.find<QWidget>("inspector")->isVisible() && user.inspector().startsWith("entry"));
        user.press(Qt::Key_F11);
        QVERIFY(rowHeight >
                1.5 * static_cast<Timeline*>(user.find<QWidget>("afterTimeline"))->cellRect(0, 0).height());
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

    void aSlideIsWhatWasOnScreen() {
        Driver user(example("nested-loops.ll"));
        user.press(Qt::Key_3);
        for (int zoom = 0; zoom < 2; ++zoom)
            user.press(Qt::Key_Plus);
        const std::string last = user.pane(Side::After)->scene()->snapshot.blocks.back().name;
        QVERIFY(!user.isInView(Side::After, last));
        user.press(Qt::Key_S);
        openSlides(user);
        QVERIFY(!saveSlides(user).value(0, " ret ").contains(" ret "));
        const QString boxes =
            runProgram("pdftotext", {"-bbox", scratchPath("aSlideIsWhatWasOnScreen.pdf"), "-"}).out;
        const auto word =
            QRegularExpression(R"re(yMin="([\d.]+)" xMax="[\d.]+" yMax="([\d.]+)">phi<)re").match(boxes);
        QVERIFY2(word.captured(2).toDouble() - word.captured(1).toDouble() > 7,
                 qPrintable(word.captured())); // points
    }

    void theDeckIsTitledOrderedAndPresented() {
        Driver user(example("search-loop.ll"));
        const auto* deck = user.find<QListWidget>("deck");
        for (const int key : {Qt::Key_S, Qt::Key_Home, Qt::Key_S, Qt::Key_End, Qt::Key_S})
            user.press(key);
        QTRY_VERIFY(deck->isVisible() && deck->count() == 3 && !deck->item(2)->icon().isNull());
        user.press(Qt::Key_9, Qt::ControlModifier);
        user.press(Qt::Key_Delete);
        user.press(Qt::Key_F2);
        user.type("<b>Where we start");
        user.press(Qt::Key_Return);
        user.press(Qt::Key_Up, Qt::ControlModifier);
        user.click("undoRemoval");
        QVERIFY(deck->count() == 3 && deck->item(0)->text() == "<b>Where we start" &&
                deck->item(2)->text() == "asm");
        QTest::mouseClick(deck->viewport(), Qt::LeftButton, {}, deck->visualItemRect(deck->item(0)).center());
        user.click("presentDeck");
        QVERIFY(user.find<QLabel>("slideTitle")->text() == "<b>Where we start" &&
                user.steps().endsWith("-> input"));
        user.press(Qt::Key_PageDown);
        QTRY_VERIFY(user.steps().endsWith("-> structurizecfg"));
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
