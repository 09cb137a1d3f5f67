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

void addFocusActions(QMenu& menu, BottomTabs& tabs, const std::function<QWidgetList()>& parts) {
    addAction(menu, "nextPart", "Next pane&l", {Qt::Key_F6}, [parts] { moveFocus(parts(), 1); });
    addAction(menu, "previousPart", "Previous panel", {Qt::SHIFT | Qt::Key_F6},
              [parts] { moveFocus(parts(), -1); });
    QMenu& list = *menu.addMenu("Ta&b");
    for (int tab = 0; tab < tabs.count(); ++tab) {
        const QString name = tabs.tabText(tab);
        QAction* action = addAction(list, "tab", '&' + name,
                                    {Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + tab)}, [&tabs, tab, name] {
                                        tabs.showTab(name);
                                        if (tabs.currentIndex() == tab)
                                            focusPanel(*tabs.currentWidget());
                                    });
        QObject::connect(&list, &QMenu::aboutToShow, action,
                         [&tabs, tab, action] { action->setEnabled(tabs.isTabVisible(tab)); });
        QObject::connect(&list, &QMenu::aboutToHide, action, [action] { action->setEnabled(true); });
    }
}

} // namespace lanescope
