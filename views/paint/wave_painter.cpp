#include "views/paint/wave_painter.h"

#include <bit>
#include <ranges>
#include <span>

namespace lanescope {
namespace {

void paintPickedLane(Canvas& canvas, const Theme& theme, const QRectF& rect, LaneMask lanes, int size,
                     int lane) {
    const double cell = rect.width() / size;
    if (lane != none && (lanes & laneBit(lane)) != 0)
        canvas.box({rect.left() + lane * cell, rect.top(), std::max(cell, 2.0), rect.height()}, 0,
                   theme.match);
}

} // namespace

void LaneCounts::add(LaneMask lanes, std::uint64_t count) {
    times += count;
    for (; lanes != 0; lanes &= lanes - 1)
        on[std::countr_zero(lanes)] += count;
}

void LaneCounts::add(const LaneCounts& other) {
    times += other.times;
    std::ranges::transform(on, other.on, on.begin(), std::plus());
}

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
    const auto isAlike = [](const Visit& one, const Visit& other) {
        return one.block == other.block && one.lanes == other.lanes;
    };
    for (const auto alike :
         std::views::chunk_by(visit == none ? std::span(run.visits) : std::span<const Visit>(), isAlike))
        if (const Visit& first = alike.front(); !first.isWholeWave) {
            blockLanes[first.block] |= first.lanes;
            blockCounts[first.block].add(first.lanes, alike.size());
        }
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
    paintPickedLane(canvas, theme, rect, lanes, size, pickedLane);
}

void paintLaneCounts(Canvas& canvas, const Theme& theme, const QRectF& rect, const LaneCounts& lanes,
                     int size) {
    const double cell = rect.width() / size;
    const QColor off = tint(theme.block, theme.outline, 0.28);
    for (int first = 0, end = 0; first < size; first = end) {
        while (end < size && lanes.on[end] == lanes.on[first])
            ++end;
        // A lane that was on at all is told from one that never was.
        const double share = lanes.on[first] == 0 ? 0
                                                  : 0.15 + 0.85 * static_cast<double>(lanes.on[first]) /
                                                               static_cast<double>(lanes.times);
        canvas.box({rect.left() + first * cell, rect.top(), (end - first) * cell, rect.height()}, 0,
                   tint(off, theme.accent, share));
    }
}

QRectF stripOf(const SceneNode& node) {
    return {node.rect.left() + 9, node.rect.bottom() - 6, node.rect.width() - 18, 4};
}

void paintStrip(Canvas& canvas, const Theme& theme, const SceneNode& node, const WaveOverlay& wave) {
    LaneCounts counts;
    for (const int block : node.group.blocks)
        if (const auto found = wave.blockCounts.find(block); found != wave.blockCounts.end())
            counts.add(found->second);
    if (counts.times == 0)
        return paintLaneStrip(canvas, theme, stripOf(node), wave.lanesOf(node), wave.size, wave.lane);
    paintLaneCounts(canvas, theme, stripOf(node), counts, wave.size);
    paintPickedLane(canvas, theme, stripOf(node), wave.lanesOf(node), wave.size, wave.lane);
}

} // namespace lanescope
