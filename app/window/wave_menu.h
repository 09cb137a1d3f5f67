// The Wave menu: running a wave, and checking.
#pragma once

#include "views/state/workspace.h"

#include <QMenu>

namespace lanescope {

struct WaveActions {
    QAction* wave;
    QAction* profile;
    QAction* check;
};

/// `showLanes` brings the Lanes tab into view.
WaveActions fillWaveMenu(QMenu& menu, Workspace& workspace, const std::function<void(const char*)>& showTab);

} // namespace lanescope
