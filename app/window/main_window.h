// Puts the panels, menus and toolbar around one workspace.
#pragma once

#include "views/state/workspace.h"

#include <QMainWindow>

namespace lanescope {

class Banner;
class BottomTabs;

class ExportActions;
class FileActions;
class GraphView;
class SideTabs;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The workspace outlives the window, and may already be recording.
    /// `firstSize` holds until the user has left the window at another.
    MainWindow(Workspace& workspace, QSize firstSize);

    void showWelcome(Qt::FocusReason reason = Qt::OtherFocusReason);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addReducer(QMenu& menu);
    void reportError(const QString& message);
    void createPanels();
    QDockWidget* addDock(const char* name, const QString& title, QWidget* content, Qt::DockWidgetArea area);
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
    QWidget* inspector_ = nullptr;
    SideTabs* side_ = nullptr;
    BottomTabs* tabs_ = nullptr;
};

} // namespace lanescope
