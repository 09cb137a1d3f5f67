// Works the real main window as a user does: through key and mouse events.
#pragma once

#include "app/window/main_window.h"
#include "views/graph/graph_pane.h"

#include <QTest>

namespace lanescope::test {

class Driver {
public:
    /// With settings of its own, empty unless `keepSettings`.
    explicit Driver(bool keepSettings = false);
    /// As if the file had been given on the command line.
    explicit Driver(const QString& path, const Options& options = {});

    template <typename Widget>
    Widget* find(const char* name) const {
        auto* widget = window->findChild<Widget*>(name);
        if (!widget)
            qFatal("the window has no %s", name);
        return widget;
    }
    GraphPane* pane(Side side) const {
        return find<GraphPane>(side == Side::Before ? "beforePane" : "afterPane");
    }

    /// Waits until the engine has ended, the picture is the one asked for, and nothing glides.
    void settle();
    bool isSettled() const { return pendingWork() == nullptr; }
    /// Makes it the window that gets the keys.
    void activate();
    void press(int key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& text);
    void click(const char* widget);
    /// Of a panel.
    void clickTab(const QString& title);
    void clickBlock(Side side, const std::string& name);
    void clickPass(const QString& name, Qt::MouseButton button = Qt::LeftButton);
    void contextMenu(QWidget* widget, QPoint position);
    /// Clicks the entry of the open menu whose text starts so.
    void choose(const QString& text);
    /// Opens the menu bar's menu and then each entry in turn.
    void chooseFromMenuBar(const QStringList& path);
    /// Types a path into the open file dialog, and accepts it.
    void answerDialog(const QString& path, bool isQuestionNext = false);
    /// "Save", "Discard", "Cancel", "Yes" or "No".
    void answerBox(const QString& button);
    /// Types into the open dialog's fields, and accepts it.
    void fillDialog(const QList<std::pair<const char*, QString>>& fields);
    QStringList linksIn(const char* page) const;
    void clickLink(const char* page, const QString& textOrTarget);
    void wheel(Side side, int notches, Qt::KeyboardModifiers modifiers = {});

    /// "before -> after", as the panes' headers have it.
    QString steps() const;
    QStringList listedPasses() const;
    QString selected(Side side) const;
    /// In the pane's coordinates.
    QRectF blockRect(Side side, const std::string& name) const;
    bool isInView(Side side, const std::string& name) const;
    QString inspector() const;
    /// Empty while it is hidden.
    QString banner() const;

    Workspace workspace;
    std::unique_ptr<MainWindow> window;

private:
    void show(bool keepSettings);
    const char* pendingWork() const;
};

} // namespace lanescope::test
