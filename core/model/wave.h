// What a run of a launch did.
#pragma once

#include "core/model/warning.h"

namespace lanescope {

enum class Ending : std::uint8_t { Finished, Hang, Undefined, Unsupported };

/// One execution of a block or, in machine code, of one instruction, as exec changes within its blocks. Both
/// are counted as in the function's snapshot.
struct Visit {
    int block = none;
    LaneMask lanes = 0;
    int instruction = none;
    bool entersBlock = true;
    bool isWholeWave = false; ///< All lanes are on only for the moment, as for a spill.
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

/// A register that a machine instruction reads, as it was before, or writes, as it is after.
struct SeenRegister {
    std::string name;
    bool isWritten = false;
    LaneMask changed = 0;
    LaneValues values; ///< One word for a scalar register, else one for each lane of the wave.
};

/// What a machine instruction left.
struct MachineState {
    LaneMask exec = 0;
    LaneMask vcc = 0;
    bool scc = false;
    std::vector<SeenRegister> registers;
};

struct Buffer {
    std::string name;
    std::vector<std::optional<std::uint32_t>> words; ///< Empty where poison was stored.
    bool isCut = false;                              ///< There were writes before or beyond these words.
};

/// What a host has to give a kernel for the same launch.
struct HostLaunch {
    struct Memory {
        std::string name;
        int argumentByte = 0;             ///< Where its pointer lies among the arguments.
        std::vector<std::uint32_t> words; ///< At the start, as far as the run touches it.
    };
    std::vector<std::uint32_t> arguments;
    std::vector<Memory> buffers;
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
    int size = maxLanes;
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

    Level level = Level::Ir;
    std::vector<MachineState>
        states; ///< In place of `values`: one for each visit, though they may end sooner.
    std::optional<HostLaunch>
        host; ///< For a request with a finding's key, if plain buffers are all that the kernel takes.

    /// One for each execution of a block, with all lanes that it ran for.
    std::vector<Visit> blockVisits() const {
        std::vector<Visit> blocks;
        for (const Visit& visit : visits)
            if (visit.entersBlock || blocks.empty())
                blocks.push_back(visit);
            else if (!visit.isWholeWave)
                blocks.back().lanes |= visit.lanes;
        return blocks;
    }
    /// The share of the lanes that were active, over all instructions of all waves.
    double utilisation() const {
        return static_cast<double>(laneInstructions) /
               std::max(1.0, static_cast<double>(waveInstructions * size));
    }
};

} // namespace lanescope
