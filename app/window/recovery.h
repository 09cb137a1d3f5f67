// Keeps a copy of the workspace, so that unsaved work comes back after a crash, and the view after quitting.
#pragma once

#include "app/window/main_window.h"

#include <QFutureWatcher>
#include <QLockFile>

namespace lanescope {

class Recovery : public QObject {
public:
    /// Offers what a window that crashed has left in `folder`.
    Recovery(MainWindow& window, Workspace& workspace, const QString& folder);
    ~Recovery() override { writing_.waitForFinished(); }

private:
    bool isWorthKeeping() const;
    std::optional<QString> write(const QString& path, const SavedWorkspace& copy);
    void keepCopy();
    void offerOrphan();
    void resume(const QString& path, bool isOrphan);
    void finish();
    QString lastPath() const { return folder_ + "/last.lanescope"; }

    MainWindow& window_;
    Workspace& workspace_;
    QString folder_;
    QString path_;
    QLockFile lock_;
    QTimer due_;
    QFutureWatcher<std::optional<QString>> writing_;
    bool hasEnded_ = false;
    bool hasComplained_ = false;
};

} // namespace lanescope
