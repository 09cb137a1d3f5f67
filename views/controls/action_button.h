#pragma once

#include "views/controls/named.h"

#include <QAction>
#include <QPushButton>

namespace lanescope {

/// Does what a menu's entry does, and is enabled when that is.
inline QPushButton* buttonFor(QAction* action, const char* name, const char* text) {
    auto* button = named(new QPushButton(text), name, text, qUtf8Printable(action->toolTip()));
    button->setFocusPolicy(Qt::TabFocus);
    button->setEnabled(action->isEnabled());
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

} // namespace lanescope
