#include "tests/support/inputs.h"
#include "tests/support/pixels.h"
#include "tests/window/driver.h"

using namespace lanescope;
using namespace lanescope::test;

namespace {

QString focused() {
    return QApplication::focusWidget()->objectName();
}

bool tabTo(Driver& user, const char* name) {
    for (int presses = 0; presses < 80 && focused() != name; ++presses)
        user.press(Qt::Key_Tab);
    return focused() == name;
}

} // namespace

class KeyboardTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFileFromTheWelcomePageLeavesTheKeysToTheGraphs() {
        Driver user(example("search-loop.ll"));
        user.press(Qt::Key_L, Qt::ControlModifier);
        user.clickLink("learn", "Temporal divergence");
        QCOMPARE(focused(), "afterPane");
        QVERIFY(user.steps().endsWith("-> lcssa"));
    }

    void escapeLeavesAFieldAndKeepsTheSelection() {
        Driver user(example("search-loop.ll"));
        user.press(Qt::Key_Down);
        user.press(Qt::Key_K, Qt::ControlModifier);
        user.press(Qt::Key_Escape);
        QVERIFY(focused() == "afterPane" && user.selected(Side::After) == "entry");
        user.press(Qt::Key_Escape);
        QCOMPARE(user.selected(Side::After), "");
    }

    void everyStopOfTabIsRinged() {
        Driver user(example("search-loop.ll"));
        for (int presses = 0; presses < 30; ++presses) {
            user.press(Qt::Key_Tab);
            QWidget* control = QApplication::focusWidget();
            QVERIFY2(pixelsOf(control->grab().toImage(), Theme::light().accent) > 2 * control->width(),
                     control->metaObject()->className());
        }
        user.clickBlock(Side::Before, "entry");
        QVERIFY(!user.window->findChild<QWidget*>("focusRing"));
    }

    void aRingedControlGetsTheKeysThatWorkIt() {
        Driver user(example("search-loop.ll"));
        user.press(Qt::Key_W);
        const QString steps = user.steps();
        QVERIFY(tabTo(user, "scrubber"));
        user.press(Qt::Key_Right);
        QVERIFY(user.steps() == steps && user.workspace.wave.visit(Side::After) == 0);
        QVERIFY(tabTo(user, "showUnchanged"));
        user.press(Qt::Key_Space);
        QVERIFY(user.workspace.cursor.filter().unchanged && !user.workspace.wave.isPlaying());
    }

    void eachPartIsAKeyAway() {
        Driver user(example("search-loop.ll"));
        for (const char* part : {"diffView", "inspector", "passList", "afterPane"}) {
            user.press(Qt::Key_F6);
            QCOMPARE(focused(), part);
        }
        user.press(Qt::Key_4, Qt::ControlModifier);
        QCOMPARE(focused(), "findings");
    }

    void whatIsTypedInFullWinsOverWhatIsLikeIt() {
        Driver user(writeScratch("case.ll",
                                 readFile(example("temporal-counter.ll")) +
                                     "define void @Foo() {\nret void\n}\ndefine void @foo() {\nret void\n}"));
        user.press(Qt::Key_P, Qt::ControlModifier);
        user.type("lcssa");
        user.press(Qt::Key_Return);
        QVERIFY(user.steps().endsWith("-> lcssa"));
        user.press(Qt::Key_K, Qt::ControlModifier);
        user.type("foo");
        user.press(Qt::Key_Return);
        QCOMPARE(user.workspace.presenter.shown().function, "foo");
    }

    void everyControlHasATooltipAndAName() {
        Driver user(example("search-loop.ll"));
        QStringList lacking;
        for (QWidget* widget : user.window->findChildren<QWidget*>()) {
            const auto* button = qobject_cast<QAbstractButton*>(widget);
            const bool isPart =
                widget->objectName().startsWith("qt_") || widget->parent()->inherits("QLineEdit") ||
                widget->parent()->inherits("QComboBox") || widget->parent()->inherits("QTabBar") ||
                widget->parent()->inherits("QAbstractSpinBox") || widget->inherits("QTableCornerButton");
            const bool isControl = button || widget->inherits("QLineEdit") || widget->inherits("QComboBox") ||
                                   widget->inherits("QSlider") || widget->inherits("QAbstractSpinBox");
            if (isControl && !isPart && widget->objectName() != "remedy" &&
                (widget->toolTip().isEmpty() ||
                 (widget->accessibleName().isEmpty() && (!button || button->text().isEmpty()))))
                lacking << widget->metaObject()->className() + (' ' + widget->objectName());
        }
        QCOMPARE(lacking.join(", "), "");
    }
};

QTEST_MAIN(KeyboardTest)
#include "keyboard_test.moc"
