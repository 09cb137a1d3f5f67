#pragma once

#include "core/client/outline/outline.h"

namespace lanescope {

/// The blocks first, and the whole function last.
std::vector<OutlinePart> buildOutline(const Snapshot& snapshot);

} // namespace lanescope
