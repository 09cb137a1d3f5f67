#include "views/paint/heat_painter.h"

#include "core/model/wording.h"
#include "views/scene/sizes.h"

namespace lanescope {

HeatOverlay::HeatOverlay(const CostReport& report, const Snapshot& shown)
    : waveSize(report.profile->waveSize), idleSlots(report.total.idleSlots), blocks(shown.blocks.size()) {
    const Profile& profile = *report.profile;
    const auto indexById = shown.indexById();
    std::vector<Heat*> heatOf;
    for (const CountedBlock& counted : profile.blocks) {
        Heat*& heat = heatOf.emplace_back();
        if (counted.function != 0 || counted.index < 0 || counted.index >= std::ssize(report.snapshot.blocks))
            continue;
        const Block& block = report.snapshot.blocks[counted.index];
        for (const BlockId id : {block.origin, block.id})
            if (const auto found = indexById.find(id); found != indexById.end())
                heat = &blocks[found->second];
        if (heat)
            heat->lanes.add({0, counted.laneInstructions});
    }
    for (const CountedInstruction& counted : profile.instructions)
        if (Heat* heat = heatOf[counted.block]; heat && isVector(counted.kind)) {
            heat->lanes.times += counted.issued;
            heat->idleSlots += counted.issued * waveSize - counted.activeLanes;
        }
}

double HeatOverlay::shareOf(const SceneNode& node) const {
    std::uint64_t slots = 0;
    for (const int block : node.group.blocks)
        slots += blocks[block].idleSlots;
    return slots == 0 ? 0 : static_cast<double>(slots) / static_cast<double>(idleSlots);
}

QColor heatColor(const Theme& theme, const QColor& ground, double share) {
    return wash(ground, theme.divergent, 0.6 * std::sqrt(share));
}

void paintHeat(Canvas& canvas, const Theme& theme, const SceneNode& node, const HeatOverlay& heat) {
    if (const double share = heat.shareOf(node); share > 0)
        canvas.box(node.rect.adjusted(1.5, 1.5, -1.5, -1.5), 4,
                   heatColor(theme, theme.block, share * (node.rows.size() > 1 ? 0.3 : 1)));
}

void paintHeatFigures(Canvas& canvas, const Theme& theme, const SceneNode& node, const HeatOverlay& heat) {
    LaneCounts lanes;
    for (const int block : node.group.blocks)
        lanes.add(heat.blocks[block].lanes);
    if (lanes.times > 0)
        paintLaneCounts(canvas, theme, stripOf(node), lanes, heat.waveSize);
    const double share = heat.shareOf(node);
    if (share < 0.02)
        return;
    const std::string label = percent(share);
    const double width = sizes::textWidth(label, sizes::codeText) + 10;
    const QRectF pill(node.rect.right() - width + 12, node.rect.top() - 10, width, 15);
    canvas.box(pill, 7.5, theme.divergent, {theme.canvas, 1});
    canvas.text({pill.left() + 5, pill.center().y()}, label, {sizes::codeText, theme.block, true});
}

} // namespace lanescope
