// Within one cycle, without the edges to its header and with each child cycle taken as a whole, the graph
// is acyclic. Such a level is put in topological order, and each child's order stands in its place.
#include "core/model/block_order.h"

#include <ranges>

namespace lanescope {
namespace {

class Orderer {
public:
    explicit Orderer(const NestedGraph& graph)
        : graph_(graph), blocks_(static_cast<int>(graph.successors.size())),
          parts_(blocks_ + graph.cycles.size()) {}

    std::vector<Turn> run() {
        std::vector<bool> isReached(blocks_);
        for (std::vector pending{0}; !pending.empty();) {
            const int block = pending.back();
            pending.pop_back();
            for (const int target : graph_.successors[block]) {
                link(block, target);
                if (target != 0 && !isReached[target])
                    pending.push_back(target);
                isReached[target] = true;
            }
        }
        placeLevel(partWithin(none, 0));
        return std::move(turns_);
    }

private:
    /// A block, or from `blocks_` on a cycle.
    struct Part {
        std::vector<int> next;
        int waitsFor = 0;
    };

    int partWithin(int level, int block) const {
        int cycle = graph_.cycleOf[block];
        if (cycle == level)
            return block;
        while (graph_.cycles[cycle].parent != level)
            cycle = graph_.cycles[cycle].parent;
        return blocks_ + cycle;
    }

    void link(int from, int to) {
        const int level = graph_.commonCycle(from, to);
        if (level != none && graph_.cycles[level].header == to)
            return;
        const int target = partWithin(level, to);
        parts_[partWithin(level, from)].next.push_back(target);
        ++parts_[target].waitsFor;
    }

    void placeLevel(int first) {
        for (std::vector ready{first}; !ready.empty();) {
            const int part = ready.back();
            ready.pop_back();
            const int start = static_cast<int>(turns_.size());
            if (part >= blocks_)
                placeLevel(graph_.cycles[part - blocks_].header);
            turns_.push_back(part >= blocks_ ? Turn{none, part - blocks_, start} : Turn{part});
            for (const int next : parts_[part].next | std::views::reverse) // so that the true arm runs first
                if (--parts_[next].waitsFor == 0)
                    ready.push_back(next);
        }
    }

    const NestedGraph& graph_;
    int blocks_;
    std::vector<Part> parts_;
    std::vector<Turn> turns_;
};

} // namespace

int NestedGraph::commonCycle(int one, int other) const {
    one = cycleOf[one];
    other = cycleOf[other];
    while (one != other && one != none && other != none) {
        int& deeper = cycles[one].depth > cycles[other].depth ? one : other;
        deeper = cycles[deeper].parent;
    }
    return one == other ? one : none;
}

std::vector<Turn> turnsOf(const NestedGraph& graph) {
    return graph.successors.empty() ? std::vector<Turn>() : Orderer(graph).run();
}

std::vector<int> visitingOrder(const Snapshot& snapshot) {
    NestedGraph graph;
    for (const Block& block : snapshot.blocks) {
        graph.cycleOf.push_back(block.cycle);
        auto& successors = graph.successors.emplace_back();
        for (const Successor& successor : block.successors)
            successors.push_back(successor.block);
    }
    for (const Cycle& cycle : snapshot.cycles)
        graph.cycles.push_back({cycle.parent, cycle.entries.front(), cycle.depth});
    std::vector<int> order;
    for (const Turn& turn : turnsOf(graph))
        if (turn.block != none)
            order.push_back(turn.block);
    return order;
}

} // namespace lanescope
