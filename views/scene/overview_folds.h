// Which parts of a function's outline stay folded in its overview.
#pragma once

#include "core/client/outline/outline.h"
#include "views/scene/folding.h"

namespace lanescope {

/// They hold each block once. The largest parts are opened for as long as the graph can be read at a glance,
/// and then those that the user has opened.
std::vector<int> overviewParts(const Outline& outline, const Snapshot& snapshot,
                               const std::vector<Opening>& openings);

} // namespace lanescope
