// Opening and saving workspace files, and going to their slides.
#pragma once

#include "views/state/workspace.h"

#include <QMenu>

namespace lanescope {

class FileActions;

class WorkspaceActions : public QObject {
    Q_OBJECT

public:
    WorkspaceActions(Workspace& workspace, FileActions& files, QWidget* window);

    void fill(QMenu& menu);
    /// It is enabled by whoever keeps the last workspace.
    QAction* resumeAction() const { return resume_; }
    /// Empty if no workspace file is open.
    const QString& path() const { return path_; }
    /// The kernel on show has no file but the workspace's.
    bool ownsKernel() const;
    /// As the window keeps it for itself.
    SavedWorkspace ownCopy() const;

    void open(const QString& path);
    /// Asks before it takes options that could run anything, unless `accepted` has them. Calls `then` unless
    /// the user cancels.
    void load(const SavedWorkspace& saved, const QString& path, const std::optional<Options>& accepted,
              const std::function<void()>& then = {});
    void save(bool asksForName, const std::function<void()>& then = {});
    /// Calls `proceed` once the slides and the edits are saved or given up.
    void settle(const std::function<void()>& proceed);
    void showSlide(int index);

Q_SIGNALS:
    void pathChanged();
    void opened();

private:
    void adopt(SavedWorkspace saved, const QString& path);
    void show(SavedView view);
    void leaveFor(const SavedView& view, const std::function<void()>& then);
    bool isVisiting() const;

    Workspace& workspace_;
    FileActions& files_;
    QWidget* window_;
    QAction* resume_;
    QString path_;
    QDateTime written_; ///< When that file was, as this window last saw it.
    /// The file's own view. A slide of another kernel takes its place on screen, but not in the file.
    std::optional<SavedView> own_;
    bool isOnOwn_ = false;
    QStringList declined_;
};

} // namespace lanescope
