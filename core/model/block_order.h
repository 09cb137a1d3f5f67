// The order in which a wave visits blocks: lanes meet wherever they can, and a cycle ends for all of them
// before anything behind it begins.
#pragma once

#include "core/model/snapshot.h"

namespace lanescope {

/// A function's blocks and cycles, by index. The entry is block 0.
struct NestedGraph {
    struct Loop {
        int parent = none;
        int header = none;
        int depth = 1;
    };
    std::vector<std::vector<int>> successors;
    std::vector<int> cycleOf; ///< The innermost.
    std::vector<Loop> cycles;

    /// The innermost cycle around both blocks, or `none`.
    int commonCycle(int one, int other) const;
};

/// A block, or else the end of an iteration of a cycle.
struct Turn {
    int block = none;
    int cycle = none;
    int cycleStart = none; ///< The turn at which the next iteration begins.
};

/// Leaves out the blocks that cannot be reached.
std::vector<Turn> turnsOf(const NestedGraph& graph);
std::vector<int> visitingOrder(const Snapshot& snapshot);

} // namespace lanescope
