// Counts crossings from the drawn lines alone, so that it serves any layout.
#pragma once

#include "core/layout/layout.h"

namespace lanescope::layout {

/// Lines that only meet or merge do not cross.
struct Crossings {
    int places = 0;    ///< What the eye sees: crossing a lane counts once, however many edges share it.
    int edgePairs = 0; ///< Gives no credit for sharing: crossing a lane counts once for each edge in it.
};

Crossings countCrossings(const Geometry& geometry);

} // namespace lanescope::layout
