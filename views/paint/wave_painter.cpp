#include "views/paint/wave_painter.h"

#include <bit>
#include <span>

namespace lanescope {

WaveOverlay::WaveOverlay(const WaveRun& run, std::size_t blockCount, int visit, int pickedLane)
    : size(run.size), lane(pickedLane), blockLanes(blockCount) {
    for (const EdgeUse& edge : run.edges) {
        edgesFrom.emplace(edge.from, edge);
        if (visit == none)
            blockLanes[edge.to] |= edge.lanes;
    }
    if (run.visits.empty())
        return;
    // Machine code switches lanes on within a block.
    for (const Visit& each : visit == none ? std::span(run.visits) : std::span<const Visit>())
        blockLanes[each.block] |= each.lanes;
    for (const Visit& each : std::span(run.visits).first(visit + 1))
        blockLanes[each.block] = each.lanes;
    currentInstruction = visit == none ? none : run.visits[visit].instruction;
    currentBlock = visit == none ? none : run.visits[visit].block;
}

LaneMask WaveOverlay::lanesOf(const SceneNode& node) const {
    LaneMask lanes = 0;
    for (const int block : node.group.blocks)
        lanes |= blockLanes[block];
    return lanes;
}

LaneMask WaveOverlay::lanesOf(const Scene& scene, const SceneEdge& edge) const {
    LaneMask lanes = 0;
    for (const int block : scene.nodes[edge.from].group.blocks)
        for (auto [each, end] = edgesFrom.equal_range(block); each != end; ++each)
            lanes |= scene.nodeOfBlock[each->second.to] == edge.to ? each->second.lanes : 0;
    return lanes;
}

QColor lanePathColor(const Theme& theme) {
    return wash(theme.canvas, theme.match, 0.6);
}

QColor untakenColor(const Theme& theme) {
    return tint(theme.canvas, theme.edge, theme.canvas.lightness() < 128 ? 0.45 : 0.3);
}

void paintLaneStrip(Canvas& canvas, const Theme& theme, const QRectF& rect, LaneMask lanes, int size,
                    int pickedLane) {
    const double cell = rect.width() / size;
    const auto paint = [&](int first, int count, const QColor& color) {
        canvas.box({rect.left() + first * cell, rect.top(), count * cell, rect.height()}, 0, color);
    };
    paint(0, size, tint(theme.block, theme.outline, 0.28));
    for (LaneMask rest = lanes; rest != 0;) {
        const int first = std::countr_zero(rest);
        const int count = std::countr_one(rest >> first);
        paint(first, count, theme.accent);
        rest &= ~firstLanes(first + count);
    }
    if (pickedLane != none && (lanes & laneBit(pickedLane)) != 0)
        canvas.box({rect.left() + pickedLane * cell, rect.top(), std::max(cell, 2.0), rect.height()}, 0,
                   theme.match);
}

} // namespace lanescope
