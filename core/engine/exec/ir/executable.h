// A function and its callees as the interpreter runs them. It holds nothing of LLVM's, so it outlives the
// step that it was made from. Every value is broken into scalars, and each scalar has a slot with one word
// for each lane.
#pragma once

#include "core/engine/exec/dispatch.h"
#include "core/engine/exec/matrix.h"
#include "core/engine/exec/unknown_call.h"

#include <llvm/ADT/MapVector.h>

#include <deque>

namespace lanescope::exec::ir {

using Slot = std::uint32_t;
using Slots = llvm::SmallVector<Slot, 4>;

/// Holds 0 and is never poison, so it can stand for an operand that an operation does not have.
constexpr Slot zeroSlot = 0;

class Wave;
struct Op;

/// Computes a result in some lanes from up to three operands, and looks at nothing else.
using Formula = void (*)(Word* result, const Word* a, const Word* b, const Word* c, LaneMask lanes, int bits,
                         int resultBits);

struct Handler {
    using Function = void (*)(Wave&, const Op&);

    Handler() = default;
    Handler(std::nullptr_t) {}
    template <std::convertible_to<Function> Callable>
    Handler(Callable callable) : function(callable) {}
    Handler(Function own, Formula pure) : function(own), formula(pure) {}
    explicit operator bool() const { return function || formula; }

    Function function = nullptr; ///< Without one, the formula's result inherits its operands' taints.
    Formula formula = nullptr;
};

/// How the interval of a result follows from those of its operands.
enum class Bounding : std::uint8_t {
    None,       ///< It does not: the result is open.
    Monotone,   ///< In each operand, so the ends are among the results for the operands' ends.
    BesideZero, ///< Likewise, unless an operand's interval holds 0.
    Divisor,    ///< Likewise, unless that of the second operand does.
    Stepwise,   ///< It is no float, and is decided if all ends agree.
    Exponent,   ///< Likewise, unless an operand's interval holds 0.
    Comparison,
    IntegerComparison, ///< Of the bits of floats.
    Magnitude,
    Sawtooth, ///< It rises, and falls only in jumps.
    Periodic, ///< It changes at most 2π times as fast as its operand.
    SignBit, ///< An integer operation, which has an interval only if it does no more than set or flip a sign.
};

/// How far a float operation may be from the interpreter's result.
struct Tolerance {
    float ulps = 0;                ///< For a division or an approximation.
    std::uint8_t relaxations = 0;  ///< A set of `Relaxation`s.
    std::uint8_t fractionBits = 0; ///< Of the IR's type; halves are computed as doubles.
    enum class Error : std::uint8_t { Relative, OfSum, OfProductAndSum, Absolute } error = Error::Relative;
    bool mayFlush = false;
};

struct Op {
    Handler run;
    Slot result = zeroSlot;
    Slot a = zeroSlot;
    Slot b = zeroSlot;
    Slot c = zeroSlot;
    std::uint8_t bits = 0; ///< Of `a`.
    std::uint8_t resultBits = 0;
    Bounding bounding = Bounding::None;
    bool isOnlyInReference = false; ///< For one that adds taint.
    int instruction = none;
    Tolerance tolerance; ///< For a float operation.
    /// Into the list of its function that the handler reads: calls, memory operations and so on.
    Word index = 0;
    Word immediate = 0; ///< A constant operand, the same in all lanes.
};

/// The operands and results of an operation that has more than an `Op` holds.
struct Operands {
    Slots operands;
    Scalars operandTypes;
    Slots results;
    Scalars resultTypes;
    llvm::SmallVector<Word, 2> constants; ///< Up to the handler.
};

struct Call : Operands, CallEffects {
    int callee = none; ///< Its symbol, if the module has its body.
};

/// One scalar of a load, a store or an atomic.
struct MemoryOperation {
    Scalar type;
    std::uint8_t space = Flat;
    std::uint8_t alignmentShift = 0;
    std::uint16_t part = 0;
    bool isVolatile = false;
    bool isAtomic = false;
    bool storesPadding = false;  ///< That is no use of an uninitialized value.
    bool mayBeDiscarded = false; ///< Its address may be `discardedAddress`.
    AtomicOperation operation = llvm::AtomicRMWInst::Xchg;
};

struct InstructionInfo {
    std::string name;  ///< "%x", or the opcode for one with no result.
    Word identity = 0; ///< The same at the next step, if the instruction survives.
    int block = none;
    int line = 0;
    int firstOp = 0;
    int endOp = 0;
    bool isPhi = false;
    bool isComparison = false; ///< A switch is one too.
    bool isChoice = false;     ///< A `select` on one condition.
    bool isMask = false;       ///< Its result is an exec mask.
    bool isResult = false;     ///< The outside may see what it does.
    Slots results;
    Scalars types;
    struct Operand {
        Slot slot;
        Scalar type;
        int instruction; ///< `none` for a constant or an argument.
    };
    llvm::SmallVector<Operand, 2> operands;
};

/// One scalar of a phi, on one edge.
struct Move {
    Slot to;
    Slot from;
    int phi;
    int source; ///< The instruction that `from` belongs to, or `none`.
};

struct Edge {
    int from = none;
    int to = none;
    int position = 0;            ///< Where its lanes wait; see `Function::schedule`.
    bool isPossible = true;      ///< Unless constants decide that no lane takes it.
    std::vector<Move> moves;     ///< In an order that overwrites no source.
    std::vector<Move> maskMoves; ///< An exec mask is one value for the wave, whichever lanes take the edge.
};

struct BasicBlock {
    enum class Exit : std::uint8_t { Return, Unreachable, Jump, Branch, Switch, IfOrElse, Loop };

    std::string name;
    Word identity = 0;
    int firstOp = 0;
    int endOp = 0;
    int firstInstruction = 0;
    int endInstruction = 0;
    int work = 0; ///< Its instructions, less phis and mask operations, so that steps can be compared.
    Exit exit = Exit::Unreachable;
    bool isElse = false; ///< Its `IfOrElse` only turns to the lanes that an earlier one switched off.
    Claim uniformBranch = Claim::None;
    Slot condition = zeroSlot;
    Scalar conditionType;
    int firstEdge = 0; ///< A branch has true, then false; a switch has its default first.
    int endEdge = 0;
    std::vector<std::pair<Word, int>> cases; ///< Values with their edges, sorted.
    Slots returned;
    /// In an irreducible cycle with divergence, where LLVM does not define which lanes meet.
    bool convergenceIsUndefined = false;
    bool dependsOnlyOnRegisters = true; ///< It reads no memory and no clock, and calls nothing.

    int terminator() const { return endInstruction - 1; }
    int edgeFor(Word conditionValue) const;
};

struct Function {
    std::string name;
    std::string sourceFile;
    int symbol = 0;  ///< The same at every step.
    Word serial = 0; ///< Differs for each compilation.
    bool usesExecMask = false;
    std::optional<Word> ldsKernelId;
    Slot slotCount = 1;
    std::vector<Slots> parameters; ///< A variadic function has one more, for a pointer to the rest.
    Scalars returnTypes;
    std::vector<std::pair<Slot, Word>> constants;
    std::vector<std::pair<Slot, int>> undefs; ///< With their widths.
    std::vector<Op> ops;
    std::deque<Operands> operandLists;
    std::deque<Call> calls;
    std::vector<MemoryOperation> memoryOperations;
    std::vector<MatrixProduct> matrixProducts;
    std::vector<SharedObject> stackObjects; ///< Their numbers and sizes are set when they are allocated.
    std::vector<std::string> unsupportedNames;
    std::vector<InstructionInfo> instructions;
    std::vector<BasicBlock> blocks;
    std::vector<Edge> edges;

    /// Of the waiting lanes, those at the first position run next. That gives maximal convergence, because
    /// a cycle's blocks stand together, followed by a turn at which lanes wait to go round again.
    struct Position {
        int block = none;
        int restart = none; ///< For a turn: the position of the header.
    };
    std::vector<Position> schedule;

    std::vector<int> callees; ///< By symbol, with the functions whose address it takes.
    std::vector<SharedObject> globals;
    std::vector<std::pair<Word, int>> functionAddresses; ///< With their symbols.
    /// For each relaxation, a number that changes with the operations that have it.
    std::array<Word, relaxationCount> relaxations{};
    bool exposesAddresses = false; ///< An address that the compiler chose may end up in a result.
    std::string unsupported;       ///< What stands in the way of any run of it.
    std::vector<llvm::StringRef> unknownCallees;
};
using SharedFunction = std::shared_ptr<const Function>;

class RegisterPool;

class Executable : public Program {
public:
    Executable() = default;
    Executable(SharedFunction entry, std::shared_ptr<RegisterPool> pool);

    const Function& entry() const { return *functions_.front().second; }
    /// Null for one whose IR is invalid.
    const Function* find(int symbol) const;
    auto functions() const {
        return llvm::map_range(functions_, [](const auto& each) -> const Function& { return *each.second; });
    }
    /// Replaces any with its symbol.
    void put(SharedFunction function) { functions_[function->symbol] = std::move(function); }
    const InstructionInfo& at(Location location) const {
        return find(location.function)->instructions[location.instruction];
    }
    /// In operations.
    Word size() const;
    RegisterPool& registerPool() const { return *pool_; }

    void defineObjects(Memory& memory, const Launch& launch) const override;
    std::unique_ptr<exec::Wave> createWave(Dispatch& dispatch, int index) const override;
    CodeLocation describe(Location location) const override;
    bool isInEntry(Location location) const override { return location.function == entry().symbol; }
    bool exposesAddresses() const override;

private:
    llvm::MapVector<int, SharedFunction> functions_; ///< The entry first.
    std::shared_ptr<RegisterPool> pool_;
};

} // namespace lanescope::exec::ir
