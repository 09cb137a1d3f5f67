// What the lowering of each kind of instruction works with.
#pragma once

#include "core/engine/exec/ir/formulas.h"
#include "core/engine/exec/ir/linker.h"
#include "core/engine/exec/narrow_addresses.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>

namespace lanescope::exec::ir {

class Builder {
public:
    Builder(Linker& owner, Function& target) : linker(owner), function(target) {}

    /// A value that only rearranges others has their slots, and costs nothing to run.
    Slots slotsOf(const llvm::Value* value);
    /// Of a value that is one scalar.
    Slot slotOf(const llvm::Value* value);
    void assign(const llvm::Value& value, Slots slots) { slots_[&value] = std::move(slots); }
    const Scalars& typesOf(const llvm::Value* value) { return linker.scalarsOf(*value->getType()); }

    Slot fresh() { return function.slotCount++; }
    Slots fresh(std::size_t count);
    Slot constant(Word word);
    Slot poison() const { return poison_; }
    /// Whether it is `poison` or `undef` in every run.
    bool isUndefined(Slot slot) const;

    /// Appends the operation, with a fresh slot for its result.
    Slot emit(Op op);
    /// Appends one that has no result, or that amends `op.result`.
    void append(Op op);
    Slot copy(Slot slot);
    /// The slots and the types of these values, and fresh slots for the instruction's result.
    Operands operandsOf(const llvm::Instruction& source, llvm::iterator_range<const llvm::Use*> values);
    /// Appends an operation whose `index` is that of the list, and gives the list's results.
    Slots emit(Handler run, Operands list);
    /// Counts an operation of this kind among those that have the relaxation.
    void noteRelaxation(Relaxation relaxation, Word kind);
    /// Has a convergent operation's lanes recorded.
    void noteConvergent(llvm::StringRef callee);
    /// Of the processor, as "+gfx12-insts".
    bool hasFeature(llvm::StringRef feature) const;
    bool isGfx942() const { return hasFeature("+gfx940-insts") && !hasFeature("+gfx950-insts"); }
    llvm::DenormalMode denormalMode(const llvm::Instruction& source, Scalar type);
    void markAsResult() { function.instructions[instruction].isResult = true; }

    Linker& linker;
    Function& function;
    const llvm::BasicBlock* block = nullptr;
    int instruction = none;
    bool resultIsUniform = false; ///< By LLVM's analysis.

private:
    llvm::DenseMap<const llvm::Value*, Slots> slots_;
    std::unordered_map<Word, Slot> constants_;
    std::array<std::optional<llvm::DenormalMode>, 2> denormalModes_; ///< Of other types, then of floats.
    Slot poison_ = fresh();                                          ///< Never written.
};

inline const Operands& operandsOf(const Wave& wave, const Op& op) {
    return wave.function().operandLists[op.index];
}

/// Of an operand that has to be a constant integer.
inline Word immediate(const llvm::CallBase& call, unsigned index) {
    return llvm::cast<llvm::ConstantInt>(call.getArgOperand(index))->getZExtValue();
}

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
std::optional<Slot> lowerElement(Builder& builder, const Element& element);
std::optional<Slot> lowerInteger(Builder& builder, const Element& element);
std::optional<Slot> lowerReal(Builder& builder, const Element& element);
std::optional<Slot> lowerConversion(Builder& builder, const Element& element);
std::optional<Slots> lowerShape(Builder& builder, const llvm::Instruction& instruction);
std::optional<Slots> lowerWide(Builder& builder, const llvm::Instruction& instruction);
std::optional<Slots> lowerAddress(Builder& builder, const llvm::Instruction& instruction);
std::optional<Slots> lowerMemory(Builder& builder, const llvm::Instruction& instruction);
std::optional<Slots> lowerStack(Builder& builder, const llvm::Instruction& instruction);
std::optional<Slots> lowerBufferOperation(Builder& builder, const llvm::CallBase& call);
std::optional<Slots> lowerImageOperation(Builder& builder, const llvm::CallBase& call);
std::optional<Slots> lowerTargetArithmetic(Builder& builder, const llvm::CallBase& call);
std::optional<Slots> lowerTargetConversion(Builder& builder, const llvm::CallBase& call);
std::optional<Slots> lowerMatrixProduct(Builder& builder, const llvm::CallBase& call);
std::optional<Slots> lowerCrossLane(Builder& builder, const llvm::CallBase& call);
std::optional<Slots> lowerWaveControl(Builder& builder, const llvm::CallBase& call);
std::optional<Slots> lowerMaskOperation(Builder& builder, const llvm::CallBase& call);
std::optional<Slots> lowerLaunchQuery(Builder& builder, const llvm::CallBase& call);
Slots lowerCall(Builder& builder, const llvm::CallBase& call);
/// Gives the number of the successor that each lane takes.
Slot lowerCallBranch(Builder& builder, const llvm::CallBrInst& branch);

Slot select(Builder& builder, Slot condition, Slot ifTrue, Slot ifFalse);
/// The bits of `from` as the scalars of `to`.
Slots repack(Builder& builder, const Slots& slots, const Scalars& from, const Scalars& to);
/// From one float type to another.
Slot convertReal(Builder& builder, Slot slot, Scalar from, Scalar to);
/// What must run at the start of a block that ends in `llvm.amdgcn.else`; gives the slot for the lanes so
/// far.
Slot lowerStartOfElse(Builder& builder, const llvm::CallInst& call);

} // namespace lanescope::exec::ir
