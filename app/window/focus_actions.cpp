#include "app/window/focus_actions.h"

#include "app/window/actions.h"
#include "views/controls/panel_focus.h"

#include <QApplication>

namespace lanescope {
namespace {

void moveFocus(QWidgetList parts, int direction) {
    parts.removeIf([](const QWidget* part) { return !part->isVisible(); });
    const auto holder = std::ranges::find_if(
        parts, [](const QWidget* part) { return part->isAncestorOf(QApplication::focusWidget()); });
    const qsizetype at = holder == parts.end() ? -direction : holder - parts.begin();
    focusPanel(*parts[(at + direction + parts.size()) % parts.size()]);
}

} // namespace

void addFocusActions(QMenu& menu, Docks& docks, const QWidgetList& centre) {
    QWidgetList parts = centre;
    for (const auto& [panel, dock] : docks.all())
        if (panel < Panel::Slides)
            parts << &docks.content(panel);
    for (const Panel panel : {Panel::Inspector, Panel::Passes, Panel::Learn, Panel::Slides})
        parts << &docks.content(panel);
    addAction(menu, "nextPart", "Next pane&l", {Qt::Key_F6}, [parts] { moveFocus(parts, 1); });
    addAction(menu, "previousPart", "Previous panel", {Qt::SHIFT | Qt::Key_F6},
              [parts] { moveFocus(parts, -1); });
    QMenu& list = *menu.addMenu("Pan&el");
    for (int index = 0; index <= static_cast<int>(Panel::Slides); ++index) {
        const auto panel = static_cast<Panel>(index);
        QAction* action = addAction(list, "tab", docks[panel].windowTitle(),
                                    {Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index)}, [&docks, panel] {
                                        docks.show(panel);
                                        focusPanel(docks.content(panel));
                                    });
        action->setEnabled(docks.isAvailable(panel));
        QObject::connect(docks[panel].toggleViewAction(), &QAction::enabledChanged, action,
                         &QAction::setEnabled);
    }
}

} // namespace lanescope
