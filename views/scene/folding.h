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

/// Opens each part of an overview that holds the block and has at least this `OutlinePart::weight`.
struct Opening {
    BlockId block{};
    int weight = 0;

    bool operator==(const Opening&) const = default;
};

struct Folding {
    std::set<Fold> folds;
    bool onlyChanged = false;
    std::set<BlockId> revealed; ///< Shown under `onlyChanged` although they did not change.
    /// A graph that would have more boxes than this is folded by its outline instead.
    std::optional<int> overviewAbove;
    std::vector<Opening> openings; ///< The latest last.

    bool operator==(const Folding&) const = default;
};

/// One node of the picture.
struct Group {
    std::vector<int> blocks;  ///< Its entry first.
    std::optional<Fold> fold; ///< Empty for a single block, and for a stretch of unchanged ones.
    int cycle = none;         ///< The innermost cycle that is still drawn around it.
    int cyclesInside = 0;
    struct Part {
        std::string title;
        std::string lines;
        int weight;
    };
    std::optional<Part> part; ///< For a fold of an overview.

    bool isFolded() const { return blocks.size() > 1 || cyclesInside > 0 || fold || part; }
};

struct Grouping {
    std::vector<Group> groups; ///< The first holds the function's entry.
    std::vector<int> groupOfBlock;
    std::vector<bool> cycleIsFolded;
};

Grouping groupBlocks(const Snapshot& snapshot, const std::vector<BlockDiff>& diff, const Folding& folding);

} // namespace lanescope
