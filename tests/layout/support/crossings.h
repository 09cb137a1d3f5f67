// Counts crossings from the drawn lines alone, so that it serves any layout.
#pragma once

#include "core/client/layout/layout.h"

namespace lanescope::layout {

/// Lines that only meet do not cross. Nor do edges with one source or one target: a layout that merges them
/// avoids such crossings for free, and one that draws curves makes many close to the block.
struct Crossings {
    int places = 0;    ///< What the eye sees: crossing a rail counts once, however many edges share it.
    int edgePairs = 0; ///< Gives no credit for sharing: crossing a rail counts once for each edge in it.
};

Crossings countCrossings(const Graph& graph, const Geometry& geometry);

} // namespace lanescope::layout
