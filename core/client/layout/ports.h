// Chooses where on a block's border each segment leaves and arrives.
#pragma once

#include "core/client/layout/band_router.h"
#include "core/client/layout/columns.h"

namespace lanescope::layout {

/// The two ends of each segment. Ports slide along their blocks to make segments straight where they can.
std::vector<Run> placePorts(const Body& body, const Columns& columns, const std::vector<double>& axes);

} // namespace lanescope::layout
