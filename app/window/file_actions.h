// Opening and saving. Nothing here drops an unsaved edit without asking.
#pragma once

#include "views/state/workspace.h"

#include <QMenu>

namespace lanescope {

class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Workspace& workspace, QWidget* window);

    void fill(QMenu& menu);
    QAction* openAction() const { return open_; }
    QMenu* examplesMenu() const { return examples_; }
    static QStringList recentFiles();

    void askToOpen();
    /// Keeps the choices that suit any file.
    void open(const QString& path);
    /// Follows its RUN line, and checks it.
    void openReduced(const QString& path);
    void openText(const QString& text);
    void reload();
    void compare(const ComparisonSpec& spec, const std::string& function = {});
    /// Calls `proceed` once the edits are saved or given up; not at all if the user keeps them.
    void settleEdits(const std::function<void()>& proceed);

Q_SIGNALS:
    void done(const QString& message);
    void failed(const QString& message);

private:
    Options lastingOptions() const;
    void save(bool asksForName, const std::function<void()>& then = {});
    void rememberOpenFile();
    void fillRecent(QMenu& menu);

    Workspace& workspace_;
    QWidget* window_;
    QAction* open_ = nullptr;
    QMenu* examples_ = nullptr;
};

} // namespace lanescope
