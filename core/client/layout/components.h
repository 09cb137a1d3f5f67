// Strongly connected components.
#pragma once

#include "core/client/layout/layout.h"

namespace lanescope::layout {

/// For each vertex, a representative vertex of its component.
std::vector<int> strongComponents(int vertexCount, const std::vector<Edge>& edges);

} // namespace lanescope::layout
