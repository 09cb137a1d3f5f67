// The peer: Graphviz's dot on a whole graph.
#pragma once

#include "core/client/layout/layout.h"

namespace lanescope::layout {

/// Routes are dot's curves as polylines, and there are no frames. It can take minutes from a few hundred
/// blocks on, cannot be interrupted, and holds up other layouts that need dot: bound it with a child process.
Geometry layOutWithWholeDot(const Graph& graph);

} // namespace lanescope::layout
