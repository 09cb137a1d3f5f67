// How the order of blocks differs between two recordings.
#pragma once

#include "core/client/diff/sides.h"
#include "core/model/snapshot.h"

namespace lanescope {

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
