// Presentation mode: large type, and only the graphs, the lanes, the lesson and what a click explains.
#pragma once

#include "app/window/panels.h"

#include <QLabel>

namespace lanescope {

class Presentation : public QObject {
public:
    Presentation(QMenu& menu, QMainWindow& window, Workspace& workspace, Panels& panels,
                 std::function<void(int)> showSlide);

    QAction* action() const { return action_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void createBar();
    void present(bool on);
    void putPanelsBack();
    void advance(int direction);
    void refresh();
    void showPanels();
    bool showsSlides() const { return !panels_.learn->page() && workspace_.deck.count() > 0; }

    QMainWindow& window_;
    Workspace& workspace_;
    Panels& panels_;
    std::function<void(int)> showSlide_;
    QAction* action_;
    QWidget* bar_ = new QWidget;
    QLabel* position_ = new QLabel;
    QLabel* title_ = new QLabel;
    QWidgetList hidden_;
    QByteArray earlierState_;
    QSize earlierSize_;
};

} // namespace lanescope
