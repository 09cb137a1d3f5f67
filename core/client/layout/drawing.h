// Draws one scope: runs the stages in turn, stacks the rows and bands, and puts a frame around them.
#pragma once

#include "core/client/layout/sheet.h"

namespace lanescope::layout {

/// Writes the scope's outline, the places of its units and the turns of its links to the sheet.
void drawScope(const Graph& graph, int scope, const Body& body, Size label, Sheet& sheet);

} // namespace lanescope::layout
