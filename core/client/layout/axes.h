// Gives each column its x.
#pragma once

#include "core/client/layout/rails.h"

namespace lanescope::layout {

/// The main path lies at zero. The back rail is left for the caller to place.
std::vector<double> placeAxes(const Body& body, const Columns& columns, const std::vector<int>& order,
                              const std::vector<Separation>& separations);

} // namespace lanescope::layout
