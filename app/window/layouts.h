// Chooses the arrangement of the panels, and keeps it from one start to the next.
#pragma once

#include "app/window/layout_plans.h"
#include "app/window/panels.h"

namespace lanescope {

class Layouts : public QObject {
public:
    /// `compileBar` is of no use to a beginner, and so is not in the layout for learning.
    Layouts(QMainWindow& window, Workspace& workspace, Panels& panels, QAction* compileBar);

    void fill(QMenu& menu);
    /// At the very first start, shows only what a beginner needs, until they open a file of their own.
    void greet();
    void save();

private:
    void apply(Layout layout);
    void returnBorrowedLayout();
    void load();
    void followComparison();

    QMainWindow& window_;
    Workspace& workspace_;
    Panels& panels_;
    QAction* compileBar_;
    Layout layout_ = Layout::Standard;
    bool isGreeting_ = false;
    QByteArray beforeComparison_; ///< While a comparison has borrowed the layout for reviewing.
};

} // namespace lanescope
