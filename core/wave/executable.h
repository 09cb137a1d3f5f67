// A function and its callees as the interpreter runs them. It holds nothing of LLVM's, so it outlives the
// step that it was made from. Every value is broken into scalars, and each scalar has a slot with one word
// and one poison bit for each lane.
#pragma once

#include "core/model/wave.h"

#include <llvm/ADT/SmallVector.h>

#include <deque>

namespace lanescope::wave {

using Word = std::uint64_t;
using Slot = std::uint32_t;
using Slots = llvm::SmallVector<Slot, 4>;

/// Holds 0 and is never poison, so it can stand for an operand that an operation does not have.
constexpr Slot zeroSlot = 0;

constexpr Word maskOfWidth(int bits) {
    return firstLanes(bits);
}
constexpr std::int64_t signedOf(Word word, int bits) {
    return static_cast<std::int64_t>(word << (64 - bits)) >> (64 - bits);
}

/// AMDGPU's address spaces.
enum Space : std::uint8_t {
    Flat = 0,
    Global = 1,
    Gds = 2,
    Local = 3,
    Constant = 4,
    Private = 5,
    Constant32 = 6
};

/// One scalar of a type. An integer of more than 64 bits is several, the least significant first.
struct Scalar {
    enum class Kind : std::uint8_t { Integer, Ieee, BFloat, Pointer };
    Kind kind = Kind::Integer;
    std::uint8_t bits = 0;
    std::uint16_t space = 0;
    std::uint32_t offset = 0; ///< In memory.

    bool isReal() const { return kind == Kind::Ieee || kind == Kind::BFloat; }
    int bytes() const { return (bits + 7) / 8; }
    /// Where such objects lie is up to the compiler.
    bool isMovableAddress() const { return kind == Kind::Pointer && (space == Local || space == Private); }
};
using Scalars = llvm::SmallVector<Scalar, 4>;

class Wave;
struct Op;
using Handler = void (*)(Wave&, const Op&);

struct Op {
    Handler run = nullptr;
    Slot result = zeroSlot;
    Slot a = zeroSlot;
    Slot b = zeroSlot;
    Slot c = zeroSlot;
    std::uint8_t bits = 0; ///< Of `a`.
    std::uint8_t resultBits = 0;
    int site = none;
    Word detail = 0; ///< Up to the handler; often the index of an `Extra`.
};

/// What does not fit into an `Op`.
struct Extra {
    std::string name;
    Slots operands;
    Scalars operandTypes;
    Slots results;
    Scalars resultTypes;
    Word number = 0;
};

/// An instruction of the IR.
struct Site {
    std::string name;  ///< "%x", or the opcode for one with no result.
    Word identity = 0; ///< The same at the next step, if the instruction survives.
    int block = none;
    int endOp = 0;
    bool isPhi = false;
    bool isComparison = false; ///< A switch is one too.
    bool isMask = false;       ///< Its result is an exec mask.
    Slots results;
    Scalars types;
    struct Operand {
        Slot slot;
        Scalar type;
        int site; ///< `none` for a constant or an argument.
    };
    llvm::SmallVector<Operand, 2> operands;
};

/// One scalar of a phi, on one edge.
struct Move {
    Slot to;
    Slot from;
    int phi;
    int source; ///< The site that `from` belongs to, or `none`.
};

struct Edge {
    int to = none;
    int position = 0;            ///< Where its lanes wait; see `Routine::schedule`.
    std::vector<Move> moves;     ///< In an order that overwrites no source.
    std::vector<Move> maskMoves; ///< An exec mask is one value for the wave, whichever lanes take the edge.
};

struct BasicBlock {
    enum class Exit : std::uint8_t { Return, Unreachable, Jump, Branch, Switch, IfOrElse, Loop };
    enum class Claim : std::uint8_t { None, Analysis, AmdgpuUniform, StructurizerUniform };

    std::string name;
    Word identity = 0;
    int firstOp = 0;
    int endOp = 0;
    int firstSite = 0;
    int endSite = 0;
    int work = 0; ///< Its instructions, less phis and mask operations, so that steps can be compared.
    Exit exit = Exit::Unreachable;
    Claim uniformBranch = Claim::None;
    Slot condition = zeroSlot;
    int firstEdge = 0; ///< A branch has true, then false; a switch has its default first.
    int endEdge = 0;
    std::vector<std::pair<Word, int>> cases; ///< Values with their edges, sorted.
    Slots returned;
    /// In an irreducible cycle with divergence, where LLVM does not define which lanes meet.
    bool convergenceIsUndefined = false;
};

struct Routine {
    std::string name;
    bool usesExecMask = false;
    Slot slotCount = 1;
    std::vector<Slots> parameters;
    Scalars returnTypes;
    std::vector<std::pair<Slot, Word>> constants;
    std::vector<std::pair<Slot, int>> undefs; ///< With their widths.
    std::vector<Op> ops;
    std::deque<Extra> extras;
    std::vector<Site> sites;
    std::vector<BasicBlock> blocks;
    std::vector<Edge> edges;

    /// Of the waiting lanes, those at the first position run next. That gives maximal convergence, because
    /// a cycle's blocks stand together, followed by a turn at which lanes wait to go round again.
    struct Position {
        int block = none;
        int restart = none; ///< For a turn: the position of the header.
    };
    std::vector<Position> schedule;
};

struct GlobalVariable {
    std::string name;
    int object = 0;
    std::uint8_t space = Global;
    Word size = 0;
    bool isExternal = false;           ///< Its content is not in the module.
    bool isVisible = false;            ///< What is stored in it counts as a result.
    std::vector<std::uint8_t> content; ///< Empty if it starts out undefined.
};

struct Executable {
    std::deque<Routine> routines; ///< The entry first.
    std::vector<GlobalVariable> globals;
    /// Changes with the number and kind of the operations whose result is not fixed to the last bit.
    Word looseOperations = 0;
    bool mayReassociate = false;
    /// Changes when a pass rewrites a call whose meaning it may know, and the interpreter does not.
    Word opaqueCalls = 0;
    std::string unsupported;                 ///< What stands in the way of any run at all.
    std::vector<std::string> unknownCallees; ///< Sorted.
};

} // namespace lanescope::wave
