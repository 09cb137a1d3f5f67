#include "app/window/edit_menu.h"

#include "app/window/actions.h"
#include "views/panels/diff_view.h"

#include <QtWidgets>

namespace lanescope {
namespace {

QWidget* textInFocus(Panels& panels) {
    QWidget* focus = QApplication::focusWidget();
    if (qobject_cast<QLineEdit*>(focus) || qobject_cast<QPlainTextEdit*>(focus) ||
        qobject_cast<QTextEdit*>(focus) || qobject_cast<DiffView*>(focus))
        return focus;
    CodeEditor& editor = panels.showSource().editor();
    editor.setFocus();
    return &editor;
}

} // namespace

void fillEditMenu(QMenu& menu, Panels& panels) {
    const auto add = [&](const char* name, const QString& text, QKeyCombination key, bool isEverywhere) {
        // The other keys stay with whichever widget has the focus, so the menu only shows them.
        const QString shown = isEverywhere ? "" : '\t' + QKeySequence(key).toString(QKeySequence::NativeText);
        addAction(menu, name, text + shown, isEverywhere ? QList{QKeySequence(key)} : QList<QKeySequence>(),
                  [&panels, key] {
                      QKeyEvent press(QEvent::KeyPress, key.key(), key.keyboardModifiers());
                      QApplication::sendEvent(textInFocus(panels), &press);
                  });
    };
    add("undo", "&Undo", Qt::CTRL | Qt::Key_Z, true);
    add("redo", "&Redo", Qt::CTRL | Qt::SHIFT | Qt::Key_Z, true);
    menu.addSeparator();
    add("cut", "Cu&t", Qt::CTRL | Qt::Key_X, false);
    add("copy", "&Copy", Qt::CTRL | Qt::Key_C, false);
    add("pasteText", "&Paste", Qt::CTRL | Qt::Key_V, false);
    add("selectAll", "Select &all", Qt::CTRL | Qt::Key_A, false);
    menu.addSeparator();
    addAction(menu, "editSource", "&Edit the source", {Qt::Key_E},
              [&panels] { panels.showSource().editor().setFocus(); });
    addAction(menu, "findInSource", "&Find in the source…", {},
              [&panels] { panels.showSource().startSearch(); });
    addAction(menu, "toggleComment", "Co&mment out or in", {Qt::CTRL | Qt::Key_Slash},
              [&panels] { panels.showSource().editor().toggleComment(); });
}

} // namespace lanescope
