#include "app/window/edit_menu.h"

#include "app/window/actions.h"
#include "views/panels/diff_view.h"

#include <QtWidgets>

namespace lanescope {
namespace {

/// Qt's three kinds of text field have slots of the same names.
void tellText(Panels& panels, const char* slot, bool changesText) {
    QWidget* text = QApplication::focusWidget();
    if (auto* diff = qobject_cast<DiffView*>(text); diff && slot == QByteArrayView("copy"))
        return diff->copyMarked();
    if (!qobject_cast<QLineEdit*>(text) && !qobject_cast<QPlainTextEdit*>(text) &&
        !qobject_cast<QTextEdit*>(text)) {
        text = &panels.showSource().editor();
        text->setFocus();
    }
    if (!changesText || !text->property("readOnly").toBool())
        QMetaObject::invokeMethod(text, slot);
}

} // namespace

void fillEditMenu(QMenu& menu, Panels& panels) {
    const auto add = [&](const char* slot, const QString& text, const QList<QKeySequence>& keys,
                         bool changesText) {
        addAction(menu, slot + QByteArray("Text"), text, keys,
                  [=, &panels] { tellText(panels, slot, changesText); });
    };
    add("undo", "&Undo", {Qt::CTRL | Qt::Key_Z}, true);
    add("redo", "&Redo", {Qt::CTRL | Qt::SHIFT | Qt::Key_Z}, true);
    menu.addSeparator();
    // These keys stay with whichever widget has the focus, so the menu only shows them.
    add("cut", "Cu&t\tCtrl+X", {}, true);
    add("copy", "&Copy\tCtrl+C", {}, false);
    add("paste", "&Paste\tCtrl+V", {}, true);
    add("selectAll", "Select &all\tCtrl+A", {}, false);
    menu.addSeparator();
    addAction(menu, "editSource", "&Edit the source", {Qt::Key_E},
              [&panels] { panels.showSource().editor().setFocus(); });
    addAction(menu, "findInSource", "&Find in the source…", {},
              [&panels] { panels.showSource().startSearch(); });
    addAction(menu, "toggleComment", "Co&mment out or in", {Qt::CTRL | Qt::Key_Slash},
              [&panels] { panels.showSource().editor().toggleComment(); });
}

} // namespace lanescope
