#include "app/window/help_menu.h"

#include "app/commands/versions.h"
#include "app/window/actions.h"

#include <QApplication>
#include <QMessageBox>

namespace lanescope {
namespace {

void tell(QWidget* window, const QString& title, const QString& html) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, html, QMessageBox::Close, window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

/// What no menu shows.
QString gestures() {
    QString rows;
    for (const auto& [gesture, effect] : std::initializer_list<std::pair<const char*, const char*>>{
             {"← →", "Previous and next step"},
             {"↓ ↑", "Follow an edge down or up"},
             {"Shift+← Shift+→", "The other targets of the branch above"},
             {"T, F", "Follow the true or the false edge"},
             {"Page Down, Page Up", "Scroll the graphs; in a presentation, go on and back"},
             {"Ctrl+Page Down, Ctrl+Page Up", "Turn a lesson's pages"},
             {"Drag, wheel", "Pan; with Shift, the wheel pans sideways"},
             {"Ctrl+wheel, pinch", "Zoom"},
             {"Double-click", "Fold a cycle, or unfold a box"},
             {"Right-click a block", "Fold any cycle or region around it"},
             {"Right-click a pass", "Pin it as before or after"}})
        rows +=
            QString("<tr><td><nobr><b>%1</b></nobr></td><td><nobr>%2</nobr></td></tr>").arg(gesture, effect);
    return "<table cellpadding=4>" + rows + "</table><p>The menus show the other keys.</p>";
}

} // namespace

void fillHelpMenu(QMenu& menu, QWidget* window) {
    addAction(menu, "keys", "&Keys and mouse", {Qt::Key_F1},
              [window] { tell(window, "Keys and mouse", gestures()); });
    addAction(menu, "about", "&About Lanescope", {}, [window] {
        tell(window, "About Lanescope",
             "<h3>" + versions().front() +
                 "</h3><p>Steps an AMDGPU kernel through LLVM's own passes, and draws it before and after "
                 "each. "
                 "What it calls divergent is what LLVM's analysis claims.</p><p>" +
                 versions().sliced(1).join(", ") +
                 "</p><p>Under the Apache License 2.0 with LLVM Exceptions. It uses Qt under the LGPL 3, and "
                 "Graphviz under the Eclipse Public License.</p>");
    });
}

} // namespace lanescope
