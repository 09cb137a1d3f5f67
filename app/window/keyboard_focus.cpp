#include "app/window/keyboard_focus.h"

#include <QtWidgets>

namespace lanescope {
namespace {

constexpr int thickness = 2;

struct Ring : QWidget {
    explicit Ring(QWidget* control) : QWidget(control) {
        setObjectName("focusRing");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        fit();
        show();
    }

    void fit() {
        setGeometry(parentWidget()->rect());
        setMask(QRegion(rect()) - rect().adjusted(thickness, thickness, -thickness, -thickness));
    }

    void paintEvent(QPaintEvent*) override {
        QPainter(this).fillRect(rect(), QApplication::palette().link());
    }
};

bool isEnter(int key) {
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

bool works(const QObject* control, int key) {
    if (qobject_cast<const QSlider*>(control) || qobject_cast<const QTabBar*>(control))
        return key >= Qt::Key_Home && key <= Qt::Key_Down;
    return key == Qt::Key_Space &&
           (qobject_cast<const QAbstractButton*>(control) || qobject_cast<const QComboBox*>(control) ||
            qobject_cast<const QListWidget*>(control));
}

} // namespace

KeyboardFocus::KeyboardFocus(QWidget* window) : QObject(window) {
    qApp->installEventFilter(this);
}

bool KeyboardFocus::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusIn && watched == QApplication::focusWidget()) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        if (ring_ && ring_->parent() == watched && reason != Qt::MouseFocusReason)
            return false;
        delete ring_;
        if (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason ||
            reason == Qt::ShortcutFocusReason)
            ring_ = new Ring(QApplication::focusWidget());
    }
    if (!ring_ || watched != ring_->parent())
        return false;
    if (event->type() == QEvent::Resize)
        static_cast<Ring*>(ring_.data())->fit();
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->modifiers() == Qt::NoModifier &&
        works(watched, static_cast<QKeyEvent*>(event)->key())) {
        event->accept();
        return true;
    }
    // Qt gives Enter to buttons only in dialogs.
    auto* button = qobject_cast<QAbstractButton*>(watched);
    const bool presses = button && event->type() == QEvent::KeyPress &&
                         isEnter(static_cast<QKeyEvent*>(event)->key()) && button->window() == parent();
    if (presses)
        button->click();
    return presses;
}

} // namespace lanescope
