// What one launch issued at one step. These are counts, and never times.
#pragma once

#include "core/model/wave.h"

namespace lanescope {

/// In IR, all but branches count as vector instructions.
enum class InstructionKind : std::uint8_t { Valu, Vmem, Lds, Salu, Smem, Branch, Other };
constexpr std::size_t instructionKindCount = 7;

constexpr bool isVector(InstructionKind kind) {
    return kind <= InstructionKind::Lds;
}

struct ProfiledFunction {
    std::string name;
    std::string sourceFile;
};

struct CountedBlock {
    int function = 0; ///< The launched one is 0.
    int index = none; ///< As in that function's snapshot.
    std::string name;
    std::uint64_t visits = 0;
    std::array<std::uint64_t, maxLanes> laneInstructions{}; ///< The vector ones that each lane was on for.
};

/// Lane slots of one instruction that stood idle because of one branch.
struct Charge {
    int branch = none; ///< In `Profile::instructions`; `none` for lanes that no branch switched off.
    std::uint64_t slots = 0;
};

struct MemoryCounts {
    std::uint64_t cached = 0; ///< Executions that went to the caches.
    std::uint64_t cacheLines = 0;
    std::uint64_t leastCacheLines = 0; ///< If the same bytes had lain side by side.
    std::uint64_t inLds = 0;           ///< Executions that went to LDS.
    std::uint64_t bankConflicts = 0;   ///< Further turns that those took.
};

struct CountedInstruction {
    /// What it does to the way of the lanes, by LLVM's claim.
    enum class Decision : std::uint8_t { None, Uniform, Divergent };

    int block = none; ///< In `Profile::blocks`.
    int index = none; ///< In that block.
    int line = 0;
    std::string name;
    InstructionKind kind = InstructionKind::Other;
    Decision decision = Decision::None;
    std::uint64_t issued = 0;
    std::uint64_t activeLanes = 0; ///< Summed over its executions.
    std::uint64_t diverged = 0;    ///< Executions at which lanes parted.
    std::vector<Charge> idle;
    MemoryCounts memory;
};

/// What the lanes made of one value or branch of the IR, on all inputs that were tried.
struct Observation {
    enum class Lanes : std::uint8_t { NeverRan, RanAlone, Agreed, Differed };
    Lanes lanes = Lanes::NeverRan;
    std::uint16_t dwords = 0; ///< Of a value that VGPRs could hold.
};

struct PhysicalRegister {
    enum class Bank : std::uint8_t { Sgpr, Vcc, Vgpr, Agpr };
    Bank bank = Bank::Sgpr;
    std::uint16_t number = 0;

    bool isVector() const { return bank >= Bank::Vgpr; }
    auto operator<=>(const PhysicalRegister&) const = default;
};

/// The data flow of one machine instruction.
struct RegisterUse {
    std::vector<PhysicalRegister> reads;
    std::vector<PhysicalRegister> writes;
    std::optional<DivergenceSource> source; ///< If lanes may differ whatever it reads.
    bool isByLane = false;                  ///< Each lane has its own result, or its own bit of it.
};

struct Profile {
    int step = 0;
    WaveInput input; ///< With every scalar argument written out.
    int waveSize = maxLanes;
    Dim3 workgroup{1, 1, 1};
    int waves = 1;
    int cacheLineBytes = 0;
    Ending ending = Ending::Finished;
    std::string reason;

    std::vector<ProfiledFunction> functions;
    std::vector<CountedBlock> blocks;             ///< Those that were entered.
    std::vector<CountedInstruction> instructions; ///< Those that were issued.

    int claimsStep = none; ///< The step of the IR whose uniformity was put to the test.
    int claimsInputs = 0;
    std::vector<std::vector<Observation>> observations; ///< By that step's blocks and instructions.
    std::vector<std::vector<RegisterUse>> registerUses; ///< By the profiled step's, in machine code.

    /// Every index in it points at something.
    bool isConsistent() const;
};

/// The last step at which LLVM's claims are plain to see: the next turns them into mask operations.
constexpr std::string_view claimsStepName = "amdgpu-annotate-uniform";

} // namespace lanescope
