#include "views/graph/tooltip.h"

#include "core/model/wording.h"
#include "views/controls/rich_text.h"
#include "views/scene/sizes.h"

namespace lanescope {
namespace {

QString explain(Highlight highlight) {
    const HighlightInfo& info = allHighlights()[static_cast<int>(highlight)];
    return QString("<p><b>%1</b><br>%2</p>").arg(info.name, info.meaning);
}

QString describeNode(const Scene& scene, int index, QPointF point) {
    const SceneNode& node = scene.nodes[index];
    const Block& block = scene.snapshot.blocks[node.block()];
    if (node.group.isFolded())
        return "<p>" + escaped(node.rows.front().note) + "<br>Double-click to unfold.</p>";

    QString text;
    std::vector<Badge> badges = node.badges;
    if (const int pointed = scene.instructionAt(index, point); pointed != none) {
        const Instruction& instruction = block.instructions[pointed];
        text = "<p><code>" + escaped(scene.snapshot.text(instruction)) + "</code> " +
               escaped(sourcePlace(scene.snapshot.sourceFile, static_cast<int>(instruction.sourceLine))) +
               "</p>";
        badges = badgesOf(instruction);
    } else {
        text = "<p><code>" + escaped(block.name + ' ' + block.irName) + "</code> " +
               escaped(sourcePlace(scene.snapshot, {node.block(), INT32_MAX})) + "</p>";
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
        return describeNode(scene, node, point);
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
