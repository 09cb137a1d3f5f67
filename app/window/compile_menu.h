// The Compile menu: settings, editing, comparing and cancelling.
#pragma once

#include "app/window/file_actions.h"

namespace lanescope {

/// Gives the action that cancels.
QAction* fillCompileMenu(QMenu& menu, Workspace& workspace, FileActions& files);

} // namespace lanescope
