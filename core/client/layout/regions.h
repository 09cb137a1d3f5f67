// Splits a body along its dominator tree into regions whose columns can be ordered on their own.
#pragma once

#include "core/client/layout/columns.h"

namespace lanescope::layout {

/// All columns from left to right, with few crossings.
std::vector<int> orderColumns(const Body& body, const Rows& rows, const Columns& columns);

} // namespace lanescope::layout
