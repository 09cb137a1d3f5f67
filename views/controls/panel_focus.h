// Which of a panel's controls gets the focus. With Qt's focus proxy, Tab would skip the panel's others.
#pragma once

#include <QVariant>
#include <QWidget>

namespace lanescope {

inline void focusFirstIn(QWidget& panel, QWidget* control) {
    panel.setProperty("firstControl", QVariant::fromValue(control));
}

inline void focusPanel(QWidget& panel, Qt::FocusReason reason = Qt::ShortcutFocusReason) {
    auto* control = panel.property("firstControl").value<QWidget*>();
    (control ? control : &panel)->setFocus(reason);
}

} // namespace lanescope
