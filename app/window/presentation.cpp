#include "app/window/presentation.h"

#include "app/window/actions.h"
#include "views/controls/named.h"

#include <QtWidgets>

namespace lanescope {

QAction* addPresentationMode(QMenu& menu, QMainWindow& window, Workspace& workspace, QDockWidget& lanes) {
    auto* leave = named(new QPushButton("Leave the presentation (F11)"), "leavePresentation",
                        "Leave the presentation", "← and → step, W runs a wave, and Space plays it");
    leave->setFlat(true);
    leave->setFocusPolicy(Qt::NoFocus);
    window.centralWidget()->layout()->addWidget(leave);
    leave->hide();

    const auto hidden = std::make_shared<QList<QWidget*>>();
    const auto showLanes = [&] {
        if (workspace.options.presents())
            lanes.setVisible(workspace.wave.isOn());
    };
    QAction* action = addAction(
        menu, "present", "Pre&sentation mode", {Qt::Key_F11}, [=, &window, &workspace, &lanes](bool on) {
            workspace.options.setPresents(on);
            for (QWidget* widget : std::exchange(*hidden, {}))
                widget->show();
            for (QWidget* widget : on ? window.findChildren<QWidget*>() : QWidgetList())
                if (widget->isVisible() &&
                    (widget->parent() == &window
                         ? widget != window.centralWidget() && !widget->isWindow()
                         : lanes.isAncestorOf(widget) && qobject_cast<QTabBar*>(widget)))
                    *hidden << widget;
            for (QWidget* widget : *hidden)
                widget->hide();
            // The shortcuts of a hidden menu bar would stop working.
            for (QAction* entry : window.menuBar()->actions())
                on ? window.addAction(entry) : window.removeAction(entry);
            leave->setVisible(on);
            showLanes();
            window.setWindowState(window.windowState().setFlag(Qt::WindowFullScreen, on));
        });
    action->setCheckable(true);
    QObject::connect(leave, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(&workspace.wave, &WavePlayer::runsChanged, action, showLanes);
    return action;
}

} // namespace lanescope
