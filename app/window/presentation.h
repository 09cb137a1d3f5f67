// Presentation mode: large type, and only the graphs, the lanes and the lesson.
#pragma once

#include "app/window/side_tabs.h"
#include "views/panels/bottom_tabs.h"

#include <QLabel>
#include <QMainWindow>

namespace lanescope {

class Presentation : public QObject {
public:
    Presentation(QMenu& menu, QMainWindow& window, Workspace& workspace, SideTabs& side, BottomTabs& bottom);

    QAction* action() const { return action_; }

private:
    void createBar();
    void present(bool on);
    void advance(int direction);
    void refresh();

    QMainWindow& window_;
    Workspace& workspace_;
    SideTabs& side_;
    BottomTabs& bottom_;
    QAction* action_;
    QWidget* bar_ = new QWidget;
    QLabel* position_ = new QLabel;
    QWidgetList hidden_;
};

} // namespace lanescope
