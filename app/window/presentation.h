// Presentation mode: large type, and only the graphs and the lanes.
#pragma once

#include "views/state/workspace.h"

#include <QMainWindow>

namespace lanescope {

/// `lanes` is the dock that stays while a wave runs.
QAction* addPresentationMode(QMenu& menu, QMainWindow& window, Workspace& workspace, QDockWidget& lanes);

} // namespace lanescope
