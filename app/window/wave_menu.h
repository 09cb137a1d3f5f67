// The Wave menu: running a wave, and checking.
#pragma once

#include "app/window/docks.h"
#include "views/state/workspace.h"

#include <QMenu>

namespace lanescope {

struct WaveActions {
    QAction* wave;
    QAction* profile;
    QAction* check;
};

WaveActions fillWaveMenu(QMenu& menu, Workspace& workspace, Docks& docks);

} // namespace lanescope
