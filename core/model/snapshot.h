// One function at one step: its blocks, their text, and what LLVM's analyses say about them.
#pragma once

#include "core/model/lines.h"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace lanescope {

/// Marks an index that points at nothing. Plain ints index the vectors of one snapshot.
constexpr int none = -1;

/// A block's identity. Unlike its name, it is the same at every step, and from IR into machine code.
enum class BlockId : std::uint32_t {};

enum class Level : std::uint8_t { Ir, Mir, Assembly };

/// What a block is for, judged by the pass that made it.
enum class Role : std::uint8_t { Original, Flow, IrreducibleGuard, LoopExitGuard, UnifiedExit, Added };

/// The `llvm.amdgcn` control-flow intrinsics, their machine forms, and what those are lowered to.
enum class MaskOp : std::uint8_t { None, If, Else, IfBreak, Loop, EndCf, ExecWrite };

enum class EdgeKind : std::uint8_t { Always, True, False, Case, Default };

/// Why the target calls an instruction divergent whatever its operands are.
enum class DivergenceSource : std::uint8_t {
    Other,
    WorkItemId,
    LaneCount, ///< `mbcnt`.
    Atomic,
    PrivateLoad,
    FlatLoad,
    Call,
    InlineAssembly,
    VectorRegister,
};

struct Instruction {
    enum Flag : std::uint16_t {
        Divergent = 1 << 0,
        Phi = 1 << 1,
        Terminator = 1 << 2,
        Condition = 1 << 3, ///< Its own block branches on it.
        Convergent = 1 << 4,
        AmdgpuUniform = 1 << 5,       ///< Carries `!amdgpu.uniform`.
        StructurizerUniform = 1 << 6, ///< Carries `!structurizecfg.uniform`.
        TemporalValue = 1 << 7,       ///< Lanes carry it out of its cycle from different iterations.
        TemporalUse = 1 << 8,
        Source = 1 << 9,        ///< The target calls it divergent whatever its operands are.
        PassesOnMask = 1 << 10, ///< A phi, a copy or an `extractvalue` that an exec mask could go through.
        Exit = 1 << 11,         ///< A terminator that leaves the function, and so is no branch.
        Meta = 1 << 12,         ///< A line of machine code that the processor never sees.
    };

    LineId line{};
    /// Unchanged when a pass only renumbers the unnamed values or the blocks that the text mentions.
    std::uint32_t key = 0;
    std::uint32_t sourceLine = 0; ///< In `Snapshot::sourceFile`; 0 without a debug location there.
    int inlinedCall = none;       ///< The innermost one that brought it here.
    std::uint16_t flags = 0;
    MaskOp maskOp = MaskOp::None;
    DivergenceSource source = DivergenceSource::Other; ///< With the flag `Source`.

    bool is(unsigned anyOf) const { return (flags & anyOf) != 0; }
    bool isBranch() const { return is(Terminator) && !is(Exit); }
};

struct LiveRegisters {
    std::uint16_t sgprs = 0;
    std::uint16_t vgprs = 0;
    std::uint16_t agprs = 0;
};

struct Successor {
    int block = none;
    EdgeKind kind = EdgeKind::Always;
};

/// An `i1` that a branch or a phi takes, with any negations folded in.
struct Predicate {
    int value = none; ///< Its number in the function; `none` for the constant true.
    bool isNegated = false;
};

struct PredicatePhi {
    int value = none;
    std::string name;
    std::vector<std::pair<int, Predicate>> incoming; ///< By block, less those that give poison.
};

struct Block {
    BlockId id{};
    /// The IR block that a machine block was selected from; otherwise `id`.
    BlockId origin{};
    std::string name;
    std::string irName; ///< For a machine block: the name of its IR block, if it has one.
    Role role = Role::Original;
    std::string madeBy; ///< Empty for a block of the input.
    std::vector<Successor> successors;
    std::vector<LineId> preamble; ///< Machine code's `successors:` and `liveins:` lines.
    std::vector<Instruction> instructions;
    int cycle = none;  ///< The innermost one.
    int region = none; ///< The innermost one.
    bool divergentBranch = false;
    std::vector<int> joins;          ///< Of its divergent branch.
    std::vector<int> divergentExits; ///< The cycle exits that its divergent branch makes divergent.
    /// Of a conditional branch. Like the next, only in IR that has Flow blocks or guards.
    std::optional<Predicate> condition;
    std::vector<PredicatePhi> predicatePhis;
    /// After each instruction of machine code. Empty unless `Options::countsLiveRegisters` asks for them.
    std::vector<LiveRegisters> liveRegisters;

    /// The uniform marks on its terminator, as `Instruction::Flag`s.
    unsigned branchMarks() const;
    /// The branch is marked uniform, yet the analysis calls it divergent.
    bool marksDisagree() const { return divergentBranch && branchMarks() != 0; }
};

struct Cycle {
    int parent = none;
    int depth = 1;
    std::vector<int> entries; ///< The header first.
    std::vector<int> blocks;  ///< Those of nested cycles too.
    bool assumedDivergent = false;
    bool divergentExit = false;

    bool isReducible() const { return entries.size() == 1; }
};

/// A single-entry, single-exit region: the unit that the structurizer works on.
struct Region {
    int parent = none;
    int entry = none;
    int exit = none; ///< The first block after it.
};

struct InstructionRef {
    int block = none;
    int instruction = none;

    bool operator==(const InstructionRef&) const = default;
};

/// A value from a cycle with a divergent exit, and a use of it outside.
struct TemporalDivergence {
    std::string value;
    InstructionRef definition;
    InstructionRef use;
    int cycle = none;
};

struct InlinedCall {
    int parent = none;
    std::string callee;
    std::uint32_t line = 0; ///< Of the call, as `Instruction::sourceLine`.
};

/// From the debug records that `-g` gives. A variable has as many values as SSA form has made of it.
struct SourceVariable {
    std::string name;
    std::string value;
};

struct Snapshot {
    Level level = Level::Ir;
    /// False once machine code has left SSA form, where LLVM's uniformity analysis no longer applies.
    bool hasUniformity = false;
    std::string invalid; ///< The IR verifier's error, if it has one. There are no facts then.
    std::string caveat;  ///< What a step from a log or from another build lacks.
    std::vector<LineId> header;
    std::vector<LineId> footer;
    std::vector<Block> blocks;   ///< In the function's order; the entry is first.
    std::vector<Cycle> cycles;   ///< Parents before their children.
    std::vector<Region> regions; ///< Parents before their children; the whole function is left out.
    std::vector<TemporalDivergence> temporal;
    std::vector<std::string> divergentArguments;
    /// Machine registers that stay uniform although another result of their instruction is divergent.
    std::vector<std::string> uniformResults;
    std::string sourceFile;                ///< That which defines the function, without its folder.
    std::vector<InlinedCall> inlinedCalls; ///< Parents before their children.
    std::vector<SourceVariable> variables;
    Lines lines;

    std::string_view text(const Instruction& instruction) const { return lines[instruction.line]; }
    const Instruction& at(InstructionRef ref) const {
        return blocks[ref.block].instructions[ref.instruction];
    }
    /// Empty where there is no such instruction.
    std::string_view textAt(InstructionRef ref) const;
    /// The instruction's source line or, if it has none, that of the nearest in its block; else 0.
    int lineNear(InstructionRef ref) const;
    /// Every index in it points at something, and the nests are trees.
    bool isConsistent() const;
    /// The index of the block with this identity, or `none`.
    int find(BlockId id) const;
    std::unordered_map<BlockId, int> indexById() const;
    /// For each block, the source of each edge to it.
    std::vector<std::vector<int>> predecessors() const;
    /// For each block, the divergent branches that join there.
    std::vector<std::vector<int>> joinedBranches() const;
};

} // namespace lanescope
