// A profile, drawn over a scene.
#pragma once

#include "core/client/profile/cost_report.h"
#include "views/paint/wave_painter.h"

namespace lanescope {

/// What each block of one step cost. Blocks of another step than the profiled one are found by identity.
struct HeatOverlay {
    HeatOverlay(const CostReport& report, const Snapshot& shown);

    /// Of all idle lane slots.
    double shareOf(const SceneNode& node) const;

    struct Heat {
        std::uint64_t idleSlots = 0;
        LaneCounts lanes;
    };
    int waveSize;
    std::uint64_t idleSlots;
    std::vector<Heat> blocks;
};

/// `ground` with as much of the colour of divergence as a share of the idle slots deserves.
QColor heatColor(const Theme& theme, const QColor& ground, double share);

/// A wash, under the node's text.
void paintHeat(Canvas& canvas, const Theme& theme, const SceneNode& node, const HeatOverlay& heat);
/// Its share in figures, and how often each lane was on.
void paintHeatFigures(Canvas& canvas, const Theme& theme, const SceneNode& node, const HeatOverlay& heat);

} // namespace lanescope
