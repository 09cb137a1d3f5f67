// The Go menu: moving through steps, changes, matches and history.
#pragma once

#include "views/state/workspace.h"

#include <QMenu>

namespace lanescope {

/// The actions that the toolbar shows as well.
struct GoActions {
    QAction* previousStep;
    QAction* nextStep;
};

GoActions fillGoMenu(QMenu& menu, Workspace& workspace, const std::function<void()>& escape);

} // namespace lanescope
