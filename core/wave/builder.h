// What the lowering of each kind of instruction works with.
#pragma once

#include "core/wave/linker.h"
#include "core/wave/wave.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>

namespace lanescope::wave {

class Builder {
public:
    Builder(Linker& owner, Routine& target) : linker(owner), routine(target) {}

    /// A value that only rearranges others has their slots, and costs nothing to run.
    Slots slotsOf(const llvm::Value* value);
    /// Of a value that is one scalar.
    Slot slotOf(const llvm::Value* value);
    void assign(const llvm::Value& value, Slots slots) { slots_[&value] = std::move(slots); }
    const Scalars& typesOf(const llvm::Value* value) { return linker.scalarsOf(*value->getType()); }

    Slot fresh() { return routine.slotCount++; }
    Slots fresh(std::size_t count);
    Slot constant(Word word);
    Slot poison() const { return poison_; }

    /// Appends the operation, with a fresh slot for its result.
    Slot emit(Op op);
    /// Appends one that has no result, or that amends `op.result`.
    void append(Op op);
    Word addExtra(Extra extra);
    /// Marks a result that a rewriting of its operation need not keep to the last bit.
    void loosen(Slot result);
    /// The same, and counts an operation of this kind among `Executable::looseOperations`.
    void loosen(Slot result, Word kind);
    /// Has a convergent operation's lanes recorded.
    void noteMeeting(llvm::StringRef callee);

    Linker& linker;
    Routine& routine;
    int site = none;
    bool resultIsUniform = false; ///< By LLVM's analysis.

private:
    llvm::DenseMap<const llvm::Value*, Slots> slots_;
    std::unordered_map<Word, Slot> constants_;
    Slot poison_ = fresh(); ///< Never written.
};

/// One lane's operands.
struct In {
    Word a;
    Word b;
    Word c;
    int bits;

    std::int64_t sa() const { return signedOf(a, bits); }
    std::int64_t sb() const { return signedOf(b, bits); }
};

/// The handler that computes `Formula` in each lane. Poison in any operand poisons the result.
template <typename Formula>
Handler lanewise(Formula) {
    return [](Wave& wave, const Op& op) {
        Word* __restrict result = wave[op.result];
        const Word* a = wave[op.a];
        const Word* b = wave[op.b];
        const Word* c = wave[op.c];
        const int bits = op.bits;
        const Word mask = maskOfWidth(op.resultBits);
        forLanes(wave.exec, [&](int lane) {
            result[lane] = static_cast<Word>(Formula()(In{a[lane], b[lane], c[lane], bits})) & mask;
        });
        wave.define(op.result, wave.poison(op.a) | wave.poison(op.b) | wave.poison(op.c));
    };
}

/// The handler that gives each active lane what `Formula` makes of the wave and the lane's number.
template <typename Formula>
Handler perLane(Formula) {
    return [](Wave& wave, const Op& op) {
        forLanes(wave.exec, [&](int lane) {
            wave[op.result][lane] = Formula()(wave, op, lane) & maskOfWidth(op.resultBits);
        });
        wave.define(op.result, wave.poison(op.a) | wave.poison(op.b));
    };
}

/// The handler that poisons `op.result` where `Test` holds; `In::c` is that result. With `op.detail` set,
/// only in a strict run.
template <typename Test>
Handler poisonWhere(Test) {
    return [](Wave& wave, const Op& op) {
        if (op.detail != 0 && !wave.isStrict())
            return;
        const Word* a = wave[op.a];
        const Word* b = wave[op.b];
        const Word* result = wave[op.result];
        wave.poison(op.result) |= lanesWhere(
            wave.exec, [&](int lane) { return Test()(In{a[lane], b[lane], result[lane], op.bits}); });
    };
}
constexpr Word onlyIfStrict = 1;

/// One scalar of an instruction that treats each element of its vectors alike.
struct Element {
    const llvm::Instruction& source;
    unsigned opcode; ///< With `intrinsic`, the operation: the source's own, or the one that it reduces with.
    llvm::Intrinsic::ID intrinsic;
    std::array<Slot, 3> operands;
    Scalar type; ///< Of the first operand.
    Scalar resultType;
    int field; ///< Of a result that is a structure.
};

/// Of any instruction but a phi or a terminator. Throws `Unsupported`.
Slots lowerInstruction(Builder& builder, const llvm::Instruction& instruction);

// Each of these gives nothing for an instruction that is not of its kind.
std::optional<Slot> lowerInteger(Builder& builder, const Element& element);
std::optional<Slot> lowerReal(Builder& builder, const Element& element);
std::optional<Slots> lowerShape(Builder& builder, const llvm::Instruction& instruction);
std::optional<Slots> lowerWide(Builder& builder, const llvm::Instruction& instruction);
std::optional<Slots> lowerAccess(Builder& builder, const llvm::Instruction& instruction);
std::optional<Slots> lowerWaveIntrinsic(Builder& builder, const llvm::Instruction& instruction);
std::optional<Slots> lowerMaskOperation(Builder& builder, const llvm::CallInst& call);
std::optional<Slot> lowerLaunchQuery(Builder& builder, const llvm::CallInst& call);
std::optional<Slot> lowerLibraryQuery(Builder& builder, const llvm::CallInst& call);
Slots lowerCall(Builder& builder, const llvm::CallInst& call);

Slot select(Builder& builder, Slot condition, Slot ifTrue, Slot ifFalse);
/// The bits of `from` as the scalars of `to`.
Slots repack(Builder& builder, const Slots& slots, const Scalars& from, const Scalars& to);
/// What must run at the start of a block that ends in `llvm.amdgcn.else`; gives the slot for the lanes so
/// far.
Slot lowerStartOfElse(Builder& builder, const llvm::CallInst& call);
/// A private copy of the bytes at a pointer, as a `byval` argument needs.
Slot copyToStack(Builder& builder, const llvm::Value& pointer, Word bytes);

} // namespace lanescope::wave
