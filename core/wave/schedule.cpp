// Within one cycle, without the edges to its header and with each child cycle taken as a whole, the graph
// is acyclic. Such a level is put in topological order, and each child's order stands in its place.
#include "core/wave/schedule.h"

namespace lanescope::wave {
namespace {

class Scheduler {
public:
    Scheduler(Routine& routine, llvm::ArrayRef<const llvm::BasicBlock*> blocks, const BlockIndices& indexOf,
              const llvm::CycleInfo& cycles)
        : routine_(routine), blocks_(blocks), indexOf_(indexOf), cycles_(cycles), parts_(2 * blocks.size()),
          positionOf_(parts_.size(), none) {}

    void run() {
        std::vector<int> goals(routine_.edges.size());
        for (const auto [source, block] : llvm::zip(blocks_, routine_.blocks))
            for (int edge = block.firstEdge; edge < block.endEdge; ++edge)
                goals[edge] = link(source, blocks_[routine_.edges[edge].to]);
        placeLevel(0);
        for (const auto [edge, goal] : llvm::zip(routine_.edges, goals))
            edge.position = positionOf_[goal];
    }

private:
    /// A block, or from `blocks_.size()` on the cycle with that header.
    struct Part {
        llvm::SmallVector<int, 2> next;
        int waitsFor = 0;
    };

    int partOf(const llvm::Cycle& cycle) const {
        return static_cast<int>(blocks_.size()) + indexOf_.lookup(cycle.getHeader());
    }

    int partWithin(const llvm::Cycle* level, const llvm::BasicBlock* block) const {
        const llvm::Cycle* cycle = cycles_.getCycle(block);
        if (cycle == level)
            return indexOf_.lookup(block);
        while (cycle->getParentCycle() != level)
            cycle = cycle->getParentCycle();
        return partOf(*cycle);
    }

    /// Returns where the edge's lanes wait: at a block, or at a cycle's turn.
    int link(const llvm::BasicBlock* from, const llvm::BasicBlock* to) {
        const llvm::Cycle* level =
            cycles_.getSmallestCommonCycle(cycles_.getCycle(from), cycles_.getCycle(to));
        if (level && level->getHeader() == to)
            return partOf(*level);
        const int target = partWithin(level, to);
        parts_[partWithin(level, from)].next.push_back(target);
        ++parts_[target].waitsFor;
        return indexOf_.lookup(to);
    }

    void placeLevel(int header) {
        for (llvm::SmallVector<int> ready{header}; !ready.empty();) {
            const int part = ready.pop_back_val();
            const int start = static_cast<int>(routine_.schedule.size());
            const bool isCycle = part >= blocks_.size();
            if (isCycle)
                placeLevel(part - static_cast<int>(blocks_.size()));
            positionOf_[part] = static_cast<int>(routine_.schedule.size());
            routine_.schedule.push_back(isCycle ? Routine::Position{.restart = start}
                                                : Routine::Position{part});
            for (const int next : llvm::reverse(parts_[part].next)) // so that the true arm runs first
                if (--parts_[next].waitsFor == 0)
                    ready.push_back(next);
        }
    }

    Routine& routine_;
    llvm::ArrayRef<const llvm::BasicBlock*> blocks_;
    const BlockIndices& indexOf_;
    const llvm::CycleInfo& cycles_;
    std::vector<Part> parts_;
    std::vector<int> positionOf_;
};

} // namespace

void schedule(Routine& routine, llvm::ArrayRef<const llvm::BasicBlock*> blocks, const BlockIndices& indexOf,
              const llvm::CycleInfo& cycles) {
    Scheduler(routine, blocks, indexOf, cycles).run();
}

} // namespace lanescope::wave
