// An explanation, drawn over a scene.
#pragma once

#include "views/paint/canvas.h"
#include "views/paint/theme.h"
#include "views/scene/scene.h"

namespace lanescope {

struct Spotlight {
    std::vector<InstructionRef> chain; ///< From the divergent value back to its source.
    std::vector<std::vector<int>> paths;
    std::vector<int> blocks;
    std::vector<InstructionRef> instructions;
};

/// Goes under the edges.
void paintPaths(Canvas& canvas, const Scene& scene, const Theme& theme, const Spotlight& spotlight);
/// Goes over the blocks: a number on each link, and an arrow from each cause to its effect.
void paintChain(Canvas& canvas, const Scene& scene, const Theme& theme, const Spotlight& spotlight);

} // namespace lanescope
