// Paints regions. The layout keeps a cycle's blocks together but not always a region's, so a region gets
// a frame where that would hold no other block, and otherwise a halo around each of its own.
#pragma once

#include "views/paint/scene_painter.h"

namespace lanescope {

void paintRegions(Canvas& canvas, const Scene& scene, const Theme& theme, const QRectF& visible);

} // namespace lanescope
