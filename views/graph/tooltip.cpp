#include "views/graph/tooltip.h"

#include "core/model/wording.h"
#include "views/scene/metrics.h"

namespace lanescope {
namespace {

QString escaped(std::string_view text) {
    return QString::fromStdString(metrics::shortened(text, 600)).toHtmlEscaped();
}

QString explain(Highlight highlight) {
    const HighlightInfo& info = allHighlights()[static_cast<int>(highlight)];
    return QString("<p><b>%1</b><br>%2</p>").arg(info.name, info.meaning);
}

QString describeNode(const Scene& scene, const SceneNode& node, QPointF point) {
    const Block& block = scene.snapshot.blocks[node.block()];
    if (node.group.isFolded())
        return "<p>" + escaped(node.rows.front().note) + "<br>Double-click to unfold.</p>";
    const double row = (point.y() - node.rect.top() - metrics::titleHeight) / metrics::rowHeight;
    QString text;
    std::vector<Badge> badges = node.badges;
    if (row >= 0 && row < std::ssize(node.rows) && node.rows[static_cast<int>(row)].instruction != none) {
        const Instruction& instruction = block.instructions[node.rows[static_cast<int>(row)].instruction];
        text = "<p><code>" + escaped(scene.snapshot.text(instruction)) + "</code></p>";
        badges = badgesOf(instruction);
    } else {
        text = "<p><code>" + escaped(block.name + ' ' + block.irName) + "</code></p>";
        if (const auto role = highlightOf(node.role))
            text += explain(*role);
    }
    const auto repeats = std::ranges::unique(badges, {}, &Badge::highlight);
    badges.erase(repeats.begin(), repeats.end());
    for (const Badge& badge : badges)
        text += explain(badge.highlight);
    return text;
}

} // namespace

QString tooltipAt(const Scene& scene, QPointF point) {
    if (const int node = scene.nodeAt(point); node != none)
        return describeNode(scene, scene.nodes[node], point);
    const int frame = scene.frameAt(point);
    if (frame == none)
        return {};
    const Cycle& cycle = scene.snapshot.cycles[scene.frames[frame].cycle];
    return "<p>Cycle of " + escaped(counted(std::ssize(cycle.blocks), "block")) + ", entered at <code>" +
           escaped(joined(blockNames(scene.snapshot, cycle.entries))) +
           "</code>.<br>Double-click to fold.</p>" +
           (cycle.assumedDivergent ? explain(Highlight::AssumedDivergent) : "") +
           (cycle.divergentExit ? explain(Highlight::DivergentExit) : "");
}

} // namespace lanescope
