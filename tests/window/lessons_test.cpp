// Plays the course as a reader does. LANESCOPE_LESSONS names another folder to play, and LANESCOPE_PICTURES
// one to fill with a picture of each page.
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/window/claims.h"
#include "tests/window/driver.h"
#include "views/lessons/learn_panel.h"

using namespace lanescope;
using namespace lanescope::test;
#include "tests/support/pixels.h"

namespace {

const QString course = qEnvironmentVariable("LANESCOPE_LESSONS", LANESCOPE_SOURCE "/resources/lessons");

const LessonPage* pageOf(Driver& user) {
    return user.find<LearnPanel>("learnPanel")->page();
}

QString textOf(Driver& user) {
    return user.find<QTextBrowser>("learn")->toPlainText();
}

void openFolder(Driver& user, const QString& folder) {
    user.chooseFromMenuBar({"Help", "Open a folder of lessons"});
    user.answerDialog(folder);
}

void takePicture(Driver& user, const QString& name) {
    if (const QString folder = qEnvironmentVariable("LANESCOPE_PICTURES"); !folder.isEmpty()) {
        QTest::qWait(80);
        user.window->grab().save(folder + '/' + name + ".png");
    }
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyClaimHolds_data() {
        QTest::addColumn<QString>("path");
        for (const QString& path : lessonsIn(course))
            QTest::newRow(qPrintable(QFileInfo(path).baseName())) << path;
    }
    void everyClaimHolds() {
        QFETCH(QString, path);
        const auto read = Lesson::read(path);
        QVERIFY2(read.index() == 0, qPrintable(read.index() == 0 ? "" : std::get<QString>(read)));
        const auto& lesson = std::get<Lesson>(read);
        Driver user(example("search-loop.ll"));
        user.window->resize(1366, 768);
        user.window->greet();
        openFolder(user, course);
        user.clickLink("learn", lesson.title);
        for (int number = 1; const LessonPage& page : lesson.pages) {
            QCOMPARE(pageOf(user)->title, page.title);
            // A wave's whole run would give many an answer away.
            if (page.answerView.queryItemValue("wave") == "on")
                QVERIFY(!user.find<QWidget>("afterTimeline")->isVisible());
            if (!page.blocks.isEmpty())
                user.clickBlock(Side::After, page.blocks.front().toStdString());
            else if (!page.answer.isEmpty())
                user.clickLink("learn", "answer:right");
            QCOMPARE(textOf(user).contains("Right."), !page.answer.isEmpty());
            QCOMPARE(textOf(user).contains("✓"), page.text.contains("answer:right"));
            QCOMPARE(user.find<QWidget>("lessonCode")->isVisible(), !page.source.isEmpty());
            takePicture(user, QString("%1-%2").arg(QFileInfo(path).baseName()).arg(number++));
            QVERIFY(!page.claims.isEmpty());
            for (const QString& claim : page.claims)
                QCOMPARE(refutationOf(claim, user.workspace), "");
            for (const QString& link : user.linksIn("learn").filter("show:")) {
                user.clickLink("learn", link);
                user.workspace.wave.setPlaying(false);
            }
            QCOMPARE(user.banner(), "");
            user.click("nextPage");
        }
    }

    void theAnswerWaitsForAPrediction() {
        Driver user(example("search-loop.ll"));
        user.press(Qt::Key_L, Qt::ControlModifier);
        user.clickLink("learn", "Joins and phis");
        user.press(Qt::Key_PageDown, Qt::ControlModifier);
        QVERIFY(!textOf(user).contains("paths are now drawn"));
        user.clickBlock(Side::After, "priced");
        QVERIFY(textOf(user).contains("Not priced") && !textOf(user).contains("paths are now drawn"));
        user.click("nextPage");
        QVERIFY(textOf(user).contains("paths are now drawn"));
        QCOMPARE(user.selected(Side::After), "meet");
        user.click("nextPage");
        QVERIFY(user.window->findChild<QAction*>("detailControlFlow")->isChecked());
    }

    void aWrongChoiceIsCrossedAndTheRightOneTicked() {
        Driver user(example("search-loop.ll"));
        user.press(Qt::Key_L, Qt::ControlModifier);
        user.clickLink("learn", "Divergent loop exits");
        user.clickLink("learn", "Four times");
        QVERIFY2(textOf(user).contains("✓ Once\n✗ Four times"), qPrintable(textOf(user)));
    }

    void theWelcomePageOpensThings() {
        Driver user(writeScratch("mine.ll", readFile(example("search-loop.ll"))));
        user.press(Qt::Key_L, Qt::ControlModifier);
        user.clickLink("learn", "Nested loops");
        QCOMPARE(user.window->windowTitle(), "nested-loops.ll — Lanescope");
        QVERIFY(user.find<QWidget>("passList")->isVisible());
        user.press(Qt::Key_L, Qt::ControlModifier);
        user.clickLink("learn", "mine.ll");
        QCOMPARE(user.window->windowTitle(), "mine.ll — Lanescope");
    }

    void aTeachersMistakesAreNamed() {
        QDir().mkpath(scratchPath("class"));
        const QString secret = scratchPath("secret.png");
        QImage picture(400, 400, QImage::Format_RGB32);
        picture.fill(Qt::magenta);
        QVERIFY(picture.save(secret));
        const QByteArray start = "# Mine <b>\r\n```llvm kernel\r\ndefine void @f() {\r\nonly:\r\n  ret "
                                 "void\r\n}\r\n```\r\n## First\r\n";
        writeScratch("class/1.md", start + "<!-- show: block=absent -->\r\n<img src=x> ![](file://" +
                                       secret.toUtf8() + ")\r\n");
        writeScratch("class/2.md", start + "<!-- show: mllvm=-load -->\r\n");
        Driver user(example("search-loop.ll"));
        openFolder(user, scratchPath("class"));
        user.clickLink("learn", "2.md");
        QVERIFY2(user.banner().contains("2.md:9: 'mllvm' is none of"), qPrintable(user.banner()));
        user.clickLink("learn", "Mine <b>");
        QVERIFY(user.banner().contains("names 'absent'") && textOf(user).contains("<img src=x>"));
        QCOMPARE(pixelsOf(user.find<QWidget>("learn")->grab().toImage(), Qt::magenta), 0);
    }
};

QTEST_MAIN(LessonsTest)
#include "lessons_test.moc"
