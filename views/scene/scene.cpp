#include "views/scene/scene.h"

#include "core/client/layout/spacing.h"
#include "core/model/wording.h"
#include "views/scene/node_content.h"
#include "views/scene/sizes.h"

#include <algorithm>

namespace lanescope {
namespace {

QRectF toQt(const layout::Rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

/// One edge for each pair of nodes, however many branches stand behind it.
void addEdges(Scene& scene) {
    std::vector<int> edgeTo(scene.nodes.size(), none);
    std::vector<int> ownTargetOf(scene.snapshot.blocks.size(), none);
    for (int from = 0; from < scene.nodes.size(); ++from) {
        const Group& group = scene.nodes[from].group;
        const int firstEdge = static_cast<int>(scene.edges.size());
        for (const int block : group.blocks) {
            for (const int target : scene.diff[block].ownTargets)
                ownTargetOf[target] = block;
            for (const Successor& successor : scene.snapshot.blocks[block].successors) {
                const int to = scene.nodeOfBlock[successor.block];
                const bool closesDrawnCycle = group.cycle != none &&
                                              successor.block == group.blocks.front() &&
                                              scene.snapshot.blocks[successor.block].cycle == group.cycle;
                if (to == from && group.isFolded() && !closesDrawnCycle)
                    continue;
                const EdgeKind kind = group.isFolded() ? EdgeKind::Always : successor.kind;
                if (edgeTo[to] < firstEdge) {
                    edgeTo[to] = static_cast<int>(scene.edges.size());
                    scene.edges.push_back({.from = from, .to = to, .kind = kind});
                } else if (kind != EdgeKind::Case) {
                    scene.edges[edgeTo[to]].kind = EdgeKind::Always; // taken whether true or false
                }
                scene.edges[edgeTo[to]].isOwn |= ownTargetOf[successor.block] == block;
            }
        }
    }
}

/// Out of a narrow block, each edge of a large switch needs a track of its own. From one that is as wide as
/// its cases, they drop straight down.
void widenSwitches(Scene& scene) {
    constexpr int maxShareOfNarrowBlock = 12;
    std::vector<int> inward(scene.nodes.size());
    std::vector<int> outward(scene.nodes.size());
    for (const SceneEdge& edge : scene.edges) {
        ++inward[edge.to];
        ++outward[edge.from];
    }
    std::vector<double> span(scene.nodes.size());
    for (const SceneEdge& edge : scene.edges)
        span[edge.from] +=
            layout::spacing::unit + (inward[edge.to] == 1 ? scene.nodes[edge.to].rect.width() : 0);
    for (std::size_t node = 0; node < scene.nodes.size(); ++node)
        if (outward[node] > maxShareOfNarrowBlock)
            scene.nodes[node].rect.setWidth(std::max(scene.nodes[node].rect.width(), span[node]));
}

layout::Size captionSize(const Cycle& cycle) {
    layout::Size size;
    for (const std::string& line : captionOf(cycle, Highlights::defaults())) {
        size.width = std::max(size.width, std::ceil(sizes::textWidth(line, sizes::captionText)) + 4);
        size.height += sizes::captionHeight;
    }
    return size;
}

void place(Scene& scene) {
    const layout::Geometry geometry = layout::layOut(graphOf(scene));
    scene.size = {geometry.size.width, geometry.size.height};
    for (std::size_t node = 0; node < scene.nodes.size(); ++node)
        scene.nodes[node].rect = toQt(geometry.nodes[node]);
    for (std::size_t frame = 0; frame < scene.frames.size(); ++frame) {
        scene.frames[frame].rect = toQt(geometry.boxes[frame].bounds);
        scene.frames[frame].label = toQt(geometry.boxes[frame].label);
    }
    for (std::size_t index = 0; index < scene.edges.size(); ++index) {
        SceneEdge& edge = scene.edges[index];
        edge.back = geometry.edges[index].back;
        edge.points.reserve(std::ssize(geometry.edges[index].points));
        for (const layout::Point& point : geometry.edges[index].points)
            edge.points.append({point.x, point.y});
        edge.bounds = edge.points.boundingRect().adjusted(-sizes::padding, -sizes::padding, sizes::padding,
                                                          sizes::padding);
    }
}

Highlights presentIn(const Scene& scene) {
    Highlights present;
    for (const SceneNode& node : scene.nodes) {
        for (const Badge& badge : node.badges)
            present.set(badge.highlight);
        if (const auto role = highlightOf(node.role))
            present.set(*role);
        present.note(Highlight::Change, node.change != Change::Same);
        present.note(Highlight::Order, node.turn > 0);
        present.note(Highlight::Moved, node.shift != Shift::None);
        for (const SceneRow& row : node.rows)
            if (row.instruction != none) {
                const Instruction& instruction =
                    scene.snapshot.blocks[node.block()].instructions[row.instruction];
                present.note(Highlight::DivergentValue, instruction.is(Instruction::Divergent));
                present.note(Highlight::AmdgpuUniform, instruction.is(Instruction::AmdgpuUniform));
            }
    }
    for (const SceneFrame& frame : scene.frames) {
        const Cycle& cycle = scene.snapshot.cycles[frame.cycle];
        present.note(Highlight::Cycle, !cycle.divergentExit && !cycle.assumedDivergent);
        present.note(Highlight::DivergentExit, cycle.divergentExit);
        present.note(Highlight::AssumedDivergent, cycle.assumedDivergent);
    }
    for (const SceneEdge& edge : scene.edges) {
        present.note(Highlight::EdgeKind, edge.kind != EdgeKind::Always);
        present.note(Highlight::BackEdge, edge.back);
    }
    present.note(Highlight::Region, !scene.snapshot.regions.empty());
    return present;
}

} // namespace

layout::Graph graphOf(const Scene& scene) {
    layout::Graph graph;
    std::vector<int> boxOfCycle(scene.snapshot.cycles.size(), layout::noBox);
    const auto boxOf = [&](int cycle) { return cycle == none ? layout::noBox : boxOfCycle[cycle]; };
    for (const SceneFrame& frame : scene.frames) {
        const Cycle& cycle = scene.snapshot.cycles[frame.cycle];
        boxOfCycle[frame.cycle] = static_cast<int>(graph.boxes.size());
        layout::Box box{.parent = boxOf(cycle.parent), .label = captionSize(cycle)};
        for (const int entry : cycle.entries)
            if (std::ranges::count(box.entries, scene.nodeOfBlock[entry]) == 0)
                box.entries.push_back(scene.nodeOfBlock[entry]);
        graph.boxes.push_back(std::move(box));
    }
    for (int node = 0; node < scene.nodes.size(); ++node) {
        const SceneNode& each = scene.nodes[node];
        graph.nodes.push_back({{each.rect.width(), each.rect.height()},
                               boxOf(each.group.cycle),
                               static_cast<std::uint32_t>(scene.idOf(node))});
    }
    for (const SceneEdge& edge : scene.edges)
        graph.edges.push_back({edge.from, edge.to});
    return graph;
}

std::optional<Highlight> frameKindOf(const Cycle& cycle, Highlights highlights) {
    if (cycle.assumedDivergent && highlights.has(Highlight::AssumedDivergent))
        return Highlight::AssumedDivergent;
    if (cycle.divergentExit && highlights.has(Highlight::DivergentExit))
        return Highlight::DivergentExit;
    return highlights.has(Highlight::Cycle) ? std::optional(Highlight::Cycle) : std::nullopt;
}

std::vector<std::string> captionOf(const Cycle& cycle, Highlights highlights) {
    std::vector<std::string> words = describe(
        Cycle{.entries = cycle.entries,
              .assumedDivergent = cycle.assumedDivergent && highlights.has(Highlight::AssumedDivergent),
              .divergentExit = cycle.divergentExit && highlights.has(Highlight::DivergentExit)});
    // The frame already says "loop", and captions share the top of it with the edge that enters.
    if (cycle.isReducible() && words.size() > 1)
        words.erase(words.begin());
    return words;
}

Scene::Scene(const Snapshot& shown, const std::vector<BlockDiff>& changes, Side whichSide, Detail detail,
             const Folding& folding, const Ordering* order, const Snapshot* before)
    : snapshot(shown), diff(changes), side(whichSide), ordering(order), earlier(before), syntax(shown),
      joinedBranches(shown.joinedBranches()) {
    Grouping grouping = groupBlocks(snapshot, diff, folding);
    nodeOfBlock = std::move(grouping.groupOfBlock);
    nodes.reserve(grouping.groups.size());
    for (Group& group : grouping.groups)
        nodes.push_back(describeNode(*this, std::move(group), detail));
    addEdges(*this);
    widenSwitches(*this);
    for (int cycle = 0; cycle < snapshot.cycles.size(); ++cycle)
        if (!grouping.cycleIsFolded[cycle])
            frames.push_back({cycle});
    place(*this);
    present = presentIn(*this);
}

int Scene::nodeAt(QPointF point) const {
    const auto found =
        std::ranges::find_if(nodes, [&](const SceneNode& node) { return node.rect.contains(point); });
    return found == nodes.end() ? none : static_cast<int>(found - nodes.begin());
}

int Scene::instructionAt(int node, QPointF point) const {
    const double row = (point.y() - nodes[node].rect.top() - sizes::titleHeight) / sizes::rowHeight;
    return row < 0 || row >= static_cast<double>(nodes[node].rows.size())
               ? none
               : nodes[node].rows[static_cast<int>(row)].instruction;
}

int Scene::frameAt(QPointF point) const {
    for (int frame = static_cast<int>(frames.size()) - 1; frame >= 0; --frame)
        if (frames[frame].rect.contains(point))
            return frame;
    return none;
}

} // namespace lanescope
