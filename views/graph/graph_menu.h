// The context menu of a graph pane.
#pragma once

#include "views/state/workspace.h"

#include <QMenu>

namespace lanescope {

/// For a node, or for the background with `none`. The menu deletes itself when it closes.
QMenu* createGraphMenu(Workspace& workspace, const Scene& scene, int node, QWidget* parent);

} // namespace lanescope
