// The tabs left of the graphs: the passes, and the welcome page with its lessons.
#pragma once

#include "app/window/file_actions.h"
#include "views/lessons/learn_panel.h"
#include "views/passes/pass_panel.h"

#include <QTabWidget>

namespace lanescope {

class SideTabs : public QTabWidget {
public:
    SideTabs(Workspace& workspace, FileActions& files);

    PassPanel& showPasses();
    LearnPanel& showLearn();
    void askForLessons();
    /// In pixels, for the tab that is in front.
    int fittingWidth() const;

    PassPanel* const passes;
    LearnPanel* const learn;
};

} // namespace lanescope
