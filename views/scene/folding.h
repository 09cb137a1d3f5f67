// Decides which blocks are drawn together as one box.
#pragma once

#include "core/client/diff/step_diff.h"

#include <optional>
#include <set>

namespace lanescope {

/// A cycle or a region, named by identities so that it stays folded from step to step.
struct Fold {
    BlockId entry{};
    std::optional<BlockId> regionExit; ///< Empty for a cycle.

    auto operator<=>(const Fold&) const = default;
};

Fold foldOf(const Snapshot& snapshot, const Cycle& cycle);
Fold foldOf(const Snapshot& snapshot, const Region& region);

struct Folding {
    std::set<Fold> folds;
    bool onlyChanged = false;
    std::set<BlockId> revealed; ///< Shown under `onlyChanged` although they did not change.

    bool operator==(const Folding&) const = default;
};

/// One node of the picture.
struct Group {
    std::vector<int> blocks;  ///< Its entry first.
    std::optional<Fold> fold; ///< Empty for a single block, and for a stretch of unchanged ones.
    int cycle = none;         ///< The innermost cycle that is still drawn around it.
    int cyclesInside = 0;

    bool isFolded() const { return blocks.size() > 1 || cyclesInside > 0 || fold; }
};

struct Grouping {
    std::vector<Group> groups; ///< The first holds the function's entry.
    std::vector<int> groupOfBlock;
    std::vector<bool> cycleIsFolded;
};

Grouping groupBlocks(const Snapshot& snapshot, const std::vector<BlockDiff>& diff, const Folding& folding);

} // namespace lanescope
