// Makes snapshots from two recordings comparable, and says how their orders of blocks differ.
#pragma once

#include "core/diff/step_diff.h"

namespace lanescope {

/// For each block of the second recording's input, by identity, its partner in the first one's.
using Kinship = std::unordered_map<BlockId, BlockId>;
Kinship kinshipOf(const Sides<Snapshot>& inputs);

/// Gives them one store of lines, and matched blocks the identity that they have on the second side.
Sides<Snapshot> align(Sides<Snapshot> snapshots, const Kinship& kinship);

enum class Likeness : std::uint8_t { Same, TextDiffers, GraphDiffers };
/// Of snapshots that are aligned.
Likeness likenessOf(const Sides<Snapshot>& snapshots);

enum class Shift : std::uint8_t { None, Reordered, EnteredCycle, LeftCycle };

struct MovedBlock {
    Sides<int> block;
    std::string name;
    Shift shift = Shift::None;
    /// It has a convergent operation, and the cycle that it entered or left has a divergent exit.
    bool isHazard = false;
};

struct Ordering {
    /// Of snapshots that are aligned.
    explicit Ordering(const Sides<Snapshot>& snapshots);

    Sides<std::vector<int>> blocks; ///< In the order in which a wave visits them.
    Sides<std::vector<int>> turnOf; ///< For each block, counted from 1; 0 if it cannot be reached.
    Sides<std::vector<Shift>> shiftOf;
    std::vector<MovedBlock> moves; ///< The gravest first.
};

/// "found entered a cycle with a divergent exit, and has a convergent operation".
std::string describe(const MovedBlock& move);

} // namespace lanescope
