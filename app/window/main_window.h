// Puts the panels, menus and toolbar around one workspace.
#pragma once

#include "views/state/workspace.h"

#include <QMainWindow>

namespace lanescope {

class Banner;
class ExportActions;
class FileActions;
class GraphView;
class Layouts;
class Panels;
class WorkspaceActions;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The workspace outlives the window, and may already be recording.
    /// `firstSize` holds until the user has left the window at another.
    MainWindow(Workspace& workspace, QSize firstSize);

    /// For a start with no file.
    void greet();
    WorkspaceActions& workspaces() const;
    void reportError(const QString& message);

Q_SIGNALS:
    void closed();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addReducer(QMenu& menu);
    void offerSlides();
    void showWelcome(Qt::FocusReason reason);
    void createCentre();
    void createMenusAndToolbar();

    void addOutlineAction(QMenu& menu);
    void addHelpMenu();

    void reportOutcomes();
    void escape();
    void showTitle();

    Workspace& workspace_;
    FileActions* files_ = nullptr;
    ExportActions* exports_ = nullptr;
    QAction* presents_ = nullptr;
    bool mayClose_ = false;
    Banner* banner_ = nullptr;
    QWidget* outline_ = nullptr;
    GraphView* graphs_ = nullptr;
    Panels* panels_ = nullptr;
    Layouts* layouts_ = nullptr;
};

} // namespace lanescope
