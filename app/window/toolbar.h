// The toolbar, which shows actions that the menus own.
#pragma once

#include "app/window/file_actions.h"
#include "app/window/go_menu.h"
#include "app/window/view_menu.h"
#include "app/window/wave_menu.h"

#include <QToolBar>

namespace lanescope {

struct ToolbarParts {
    const FileActions& files;
    QWidget* compile;
    GoActions go;
    ViewActions view;
    WaveActions wave;
    QAction* keepView;
};

/// Gives the action that stands for the compile bar.
QAction* fillToolbar(QToolBar& toolbar, const ViewOptions& options, const ToolbarParts& parts);

} // namespace lanescope
