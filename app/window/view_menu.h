// The View menu: detail, highlights, folding, zoom and palette.
#pragma once

#include "views/graph/graph_view.h"

#include <QActionGroup>
#include <QMenu>

namespace lanescope {

/// The parts that the toolbar shows as well.
struct ViewActions {
    QActionGroup* details;
    QMenu* highlights;
    QAction* onlyChanged;
    QAction* fit;
};

ViewActions fillViewMenu(QMenu& menu, Workspace& workspace, GraphView& graphs);

} // namespace lanescope
