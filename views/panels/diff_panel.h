#pragma once

#include "views/state/workspace.h"

#include <QWidget>

namespace lanescope {

/// The text diff, with the switch for the lines that did not change.
QWidget* createDiffPanel(Workspace& workspace);

} // namespace lanescope
