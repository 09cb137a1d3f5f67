// The left-to-right order that columns keep unless crossings say otherwise.
#pragma once

#include "core/client/layout/columns.h"

namespace lanescope::layout {

/// Arms stand by identity, bypasses and exits run on the right and back edges on the left. Whatever branches
/// off later lies further in, so properly nested code has no crossings.
std::vector<int> naturalOrder(const Body& body, const Rows& rows, const Columns& columns);

} // namespace lanescope::layout
