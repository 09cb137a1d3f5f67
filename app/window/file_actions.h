// Opening, exporting and copying: the File menu and what its entries do.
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

    /// Keeps the choices on the toolbar that suit any file.
    void open(const QString& path);
    void copyCommand(int step);

Q_SIGNALS:
    void done(const QString& message);
    void failed(const QString& message);

private:
    void askToOpen();
    void askToExport();
    void exportTo(const Picture& picture, const QString& path);
    void rememberOpenFile();
    void fillRecent(QMenu& menu);

    Workspace& workspace_;
    QWidget* window_;
    QAction* open_ = nullptr;
    QMenu* examples_ = nullptr;
};

} // namespace lanescope
