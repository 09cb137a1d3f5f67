// Opening and saving. Nothing here drops an unsaved edit without asking.
#pragma once

#include "views/state/workspace.h"

#include <QMenu>

namespace lanescope {

class WorkspaceActions;

class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Workspace& workspace, QWidget* window);

    void fill(QMenu& menu);
    WorkspaceActions& workspaces() const { return *workspaces_; }
    QMenu* newMenu() const { return new_; }
    QAction* openAction() const { return open_; }
    QMenu* examplesMenu() const { return examples_; }
    static QStringList recentFiles();
    static void remember(const QString& path);

    void askToOpen();
    /// Keeps the choices that suit any file.
    void open(const QString& path);
    /// Follows its RUN line, and checks it.
    void openReduced(const QString& path);
    void openText(const QString& text);
    /// Into a document that has no file yet, with its edits.
    void copyKernel();
    void reload();
    void compare(const ComparisonSpec& spec, const std::string& function = {});
    /// Calls `proceed` once the edits are saved or given up; not at all if the user keeps them.
    void settleEdits(const std::function<void()>& proceed);

Q_SIGNALS:
    /// A new document is open, to be typed in.
    void started();
    void done(const QString& message);
    void failed(const QString& message);

private:
    Options lastingOptions() const;
    void save(bool asksForName, const std::function<void()>& then = {});
    void startFrom(const QString& name);
    void fillRecent(QMenu& menu);

    Workspace& workspace_;
    QWidget* window_;
    WorkspaceActions* workspaces_;
    QMenu* new_ = nullptr;
    QAction* open_ = nullptr;
    QMenu* examples_ = nullptr;
};

} // namespace lanescope
