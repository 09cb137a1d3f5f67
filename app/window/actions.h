// Adding a named action to a menu in one line.
#pragma once

#include <QMenu>

namespace lanescope {

/// Its tooltip, which shows where it is on a toolbar, names its first shortcut.
template <typename Slot>
QAction* addAction(QMenu& menu, const char* name, const QString& text, const QList<QKeySequence>& shortcuts,
                   Slot&& slot) {
    QAction* action = menu.addAction(text);
    action->setObjectName(name);
    action->setShortcuts(shortcuts);
    if (!shortcuts.isEmpty())
        action->setToolTip(action->toolTip() + " (" + shortcuts.front().toString(QKeySequence::NativeText) +
                           ")");
    QObject::connect(action, &QAction::triggered, action, std::forward<Slot>(slot));
    return action;
}

} // namespace lanescope
