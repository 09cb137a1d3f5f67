// A wave, drawn over a scene.
#pragma once

#include "core/model/wave.h"
#include "views/paint/canvas.h"
#include "views/paint/theme.h"
#include "views/scene/scene.h"

#include <map>

namespace lanescope {

/// How often each lane was on.
struct LaneCounts {
    void add(LaneMask lanes, std::uint64_t count);
    void add(const LaneCounts& other);

    std::uint64_t times = 0;
    std::array<std::uint64_t, maxLanes> on{};
};

/// A moment of a run, or the whole of it.
struct WaveOverlay {
    /// With `visit` as `none`, the whole run.
    WaveOverlay(const WaveRun& run, std::size_t blockCount, int visit, int pickedLane);

    LaneMask lanesOf(const SceneNode& node) const;
    /// The lanes that took the edge in the whole run.
    LaneMask lanesOf(const Scene& scene, const SceneEdge& edge) const;

    int size;
    int lane;
    int currentBlock = none;
    int currentInstruction = none;
    std::vector<LaneMask> blockLanes;
    std::map<int, LaneCounts> blockCounts; ///< Only for the whole run.
    std::multimap<int, EdgeUse> edgesFrom;
};

QColor lanePathColor(const Theme& theme);
/// Of an edge that no lane took.
QColor untakenColor(const Theme& theme);

/// One cell for each lane, from lane 0 on the left.
void paintLaneStrip(Canvas& canvas, const Theme& theme, const QRectF& rect, LaneMask lanes, int size,
                    int pickedLane);
/// The same, with each cell as strong as its lane was often on.
void paintLaneCounts(Canvas& canvas, const Theme& theme, const QRectF& rect, const LaneCounts& lanes,
                     int size);
/// Where a node has its strip.
QRectF stripOf(const SceneNode& node);
void paintStrip(Canvas& canvas, const Theme& theme, const SceneNode& node, const WaveOverlay& wave);

} // namespace lanescope
