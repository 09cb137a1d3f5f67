// What differs between two snapshots of one function from one recording.
#pragma once

#include "core/client/diff/sides.h"
#include "core/model/snapshot.h"

namespace lanescope {

enum class Change : std::uint8_t { Same, Added, Removed, Changed };

struct BlockDiff {
    int counterpart = none;
    Change change = Change::Same;
    /// Instructions that the other side lacks, in rising order. Left empty between levels, where all would.
    std::vector<int> ownInstructions;
    /// Successor blocks that the other side has no edge to.
    std::vector<int> ownTargets;
};

/// A line of the text diff.
struct DiffRow {
    enum class Kind : std::uint8_t { Label, Instruction, Other };
    Kind kind = Kind::Other;
    Change change = Change::Same;
    Sides<int> block{none, none}; ///< Both `none` above the first block and below the last.
    int instruction = none;       ///< In the block of `side()`.
    LineId line{};

    Side side() const { return change == Change::Removed ? Side::Before : Side::After; }
};

struct StepDiff {
    Sides<std::vector<BlockDiff>> blocks;
    /// The whole function, in the order that it has afterwards.
    std::vector<DiffRow> rows;
};

StepDiff diffSteps(const Snapshot& before, const Snapshot& after);

} // namespace lanescope
