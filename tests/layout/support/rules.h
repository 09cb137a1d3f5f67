// The readability rules, checked on the geometry alone.
#pragma once

#include "core/client/layout/layout.h"

#include <string>

namespace lanescope::layout {

/// One sentence for each broken rule, up to a few dozen; empty for a readable picture. Takes quadratic time.
std::vector<std::string> findViolations(const Graph& graph, const Geometry& geometry);

} // namespace lanescope::layout
