// Sweeps down a body whose columns are ordered: merges rails, and finds which columns stand side by side.
#pragma once

#include "core/client/layout/columns.h"

namespace lanescope::layout {

/// The axes of two columns must lie at least `distance` apart.
struct Separation {
    int left = none;
    int right = none;
    double distance = 0;
};

/// Joins rails of one net from the first row in which nothing stands between them, which never adds a
/// crossing. The separations leave out the back rail.
std::vector<Separation> mergeAndSeparate(const Body& body, const Rows& rows, const std::vector<int>& order,
                                         Columns& columns);

} // namespace lanescope::layout
