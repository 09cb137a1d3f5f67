// A fault of the kernel itself, on one input. `finding_wording.h` has the words for it.
#pragma once

#include "core/model/wave_input.h"

#include <variant>

namespace lanescope {

/// A place in the code, by the names that LLVM gives.
struct CodeLocation {
    std::string function;
    std::string block;
    std::string instruction;
    int line = 0;          ///< In the source; 0 if unknown.
    int blockIndex = none; ///< In the function's order, as in its snapshot.
    bool isInCallee = false;
    int instructionIndex = none; ///< In its block. Only machine code has it.
    std::string file;            ///< Of the source, without its folder; empty if unknown.
};

namespace fault {

struct Race {
    std::string element;
    bool writes = false;
    int otherLane = 0;
    int otherWave = 0;
    bool otherWrites = false;
    CodeLocation otherLocation;
};
struct BadAccess {
    bool writes = false;
    int bytes = 0;
    std::optional<std::string> object;
    std::int64_t offset = 0;
    std::optional<std::int64_t> objectSize;
};
struct UninitializedUse {
    std::string element; ///< That was read at the warning's location, if that is known.
    std::string use;     ///< "stores", "branches on".
    CodeLocation useLocation;
};
/// Some lanes of a wave are not at its barrier.
struct AbsentLane {
    LaneMask present = 0;
};
/// A wave is not at the barrier at which another waits.
struct AbsentWave {
    int waitingWave = 0;
    std::optional<CodeLocation> ownBarrier; ///< Empty if it has ended.
};

} // namespace fault

using FaultDetail = std::variant<fault::Race, fault::BadAccess, fault::UninitializedUse, fault::AbsentLane,
                                 fault::AbsentWave>;

struct Warning {
    enum class Kind : std::uint8_t { DataRace, OutOfBounds, Uninitialized, DivergentBarrier };

    Kind kind = Kind::DataRace;
    FaultDetail detail;
    CodeLocation location;
    int lane = 0;
    int wave = 0;
    int waves = 1;                  ///< Of the launch.
    std::optional<WaveInput> input; ///< In a verdict.
};

} // namespace lanescope
