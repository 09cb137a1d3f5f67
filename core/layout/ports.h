// Chooses where on a block's border each segment leaves and arrives.
#pragma once

#include "core/layout/channel.h"
#include "core/layout/columns.h"

namespace lanescope::layout {

/// The two ends of each segment. Ports slide along their blocks to make segments straight where they can.
std::vector<Run> placePorts(const Body& body, const Columns& columns, const std::vector<double>& axes);

} // namespace lanescope::layout
