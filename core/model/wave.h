// What goes into a launch, and what a run of it did.
#pragma once

#include "core/model/snapshot.h"

#include <array>
#include <optional>

namespace lanescope {

/// Bit n stands for lane n.
using LaneMask = std::uint64_t;
constexpr LaneMask allLanes = ~LaneMask{0};
constexpr int mostLanes = 64;

constexpr LaneMask laneBit(int lane) {
    return LaneMask{1} << lane;
}
constexpr LaneMask firstLanes(int count) {
    return count >= mostLanes ? allLanes : laneBit(count) - 1;
}

/// A size or a position in x, y and z.
using Dim3 = std::array<int, 3>;
constexpr int mostWorkItems = 1024;
constexpr std::uint32_t mostDynamicLds = 320 << 10;

constexpr std::int64_t volumeOf(Dim3 size) {
    return std::int64_t{size[0]} * size[1] * size[2];
}

/// As the user writes it: `n` and `4`, `in` and `1,2,3`, `p.2` and `0.5`, or `in[7]` and `nan`.
struct Argument {
    std::string name;
    std::string value;

    bool operator==(const Argument&) const = default;
};

/// The seed decides all that is not given: the other arguments, memory and the shape of the workgroup.
struct WaveInput {
    std::uint32_t seed = 0;
    LaneMask lanes = allLanes; ///< Of each wave.
    std::vector<Argument> arguments;
    std::optional<Dim3> workgroup;
    std::optional<Dim3> groups;
    std::optional<Dim3> onlyGroup; ///< The others of the grid are not run.
    std::optional<std::uint32_t> dynamicLds;
    int wave = 0; ///< The one whose visits are reported. Waves are counted through all groups that run.

    bool operator==(const WaveInput&) const = default;
};

enum class Ending : std::uint8_t { Finished, Hang, Undefined, Unsupported };

/// A place in the code, by the names that LLVM prints.
struct CodeLocation {
    std::string function;
    std::string block;
    std::string instruction;
    int line = 0; ///< In the source; 0 if unknown.
};

/// A fault of the kernel itself, on one input.
struct Warning {
    enum class Kind : std::uint8_t { DataRace, OutOfBounds, Uninitialized, DivergentBarrier };

    Kind kind = Kind::DataRace;
    std::string message;
    CodeLocation location;
    int lane = 0;
    int wave = 0;
    std::optional<WaveInput> input; ///< In a verdict.
};

/// One execution of a block. Blocks are counted in the function's order, as in its snapshot.
struct Visit {
    int block = none;
    LaneMask lanes = 0;
};

struct EdgeUse {
    int from = none;
    int to = none;
    LaneMask lanes = 0;
};

/// One scalar of a value, in each lane of a visit from the lowest up.
struct LaneValues {
    enum class Kind : std::uint8_t { Integer, Real, Pointer, Mask };
    Kind kind = Kind::Integer;
    std::uint8_t bits = 0;
    LaneMask poison = 0;
    std::vector<std::uint64_t> words; ///< A real is held as a double, whatever its width.
};

struct SeenValue {
    int visit = none;
    int instruction = none;
    std::string name;
    std::vector<LaneValues> scalars;
};

struct Buffer {
    std::string name;
    std::vector<std::optional<std::uint32_t>> words; ///< Empty where poison was stored.
    bool isCut = false;                              ///< There were writes before or beyond these words.
};

/// A call with effects that the interpreter does not know, or inline assembly.
struct LaneEvent {
    int lane = 0;
    std::string text;
    int wave = 0;
};

struct Texel {
    std::string image;
    Dim3 position{};
    std::array<std::optional<std::uint32_t>, 4> channels; ///< Empty where poison was stored.
};

struct WaveRun {
    int step = 0;
    WaveInput input; ///< With every scalar argument that is the same in all lanes written out.
    int size = mostLanes;
    Dim3 workgroup{1, 1, 1};
    int waves = 1;             ///< In all groups that ran.
    bool usesExecMask = false; ///< Otherwise it ran by maximal convergence.

    Ending ending = Ending::Finished;
    std::string reason;
    int lastBlock = none;
    LaneMask lanesAtFault = 0;

    std::vector<Visit> visits;
    bool visitsAreCut = false;
    std::vector<SeenValue> values; ///< In the order of the visits; they may end before those do.
    std::vector<EdgeUse> edges;
    std::vector<Buffer> buffers;
    std::vector<std::string> returned; ///< For each lane, if the function returns a value.
    std::vector<LaneEvent> events;
    std::vector<Texel> texels; ///< Those that were stored.
    std::vector<Warning> warnings;
    std::vector<std::string> seededCalls; ///< Their meaning is unknown, so the seed decided their results.

    std::uint64_t waveInstructions = 0;
    std::uint64_t laneInstructions = 0;

    /// The share of the lanes that were active, over all instructions of all waves.
    double utilisation() const {
        return static_cast<double>(laneInstructions) /
               std::max(1.0, static_cast<double>(waveInstructions * size));
    }
};

} // namespace lanescope
