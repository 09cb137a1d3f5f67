// Turns instructions into operations. Each `lower` function gives false for an instruction not of its kind.
#pragma once

#include "core/engine/exec/machine/compiler.h"
#include "core/engine/exec/machine/operations.h"
#include "core/engine/exec/machine/wave.h"

namespace lanescope::exec::machine {

/// By the letters of `Operation`.
int bitsOfType(char type, const Subtarget& subtarget);
int realBitsOfType(char type);
/// The letter for plain bits.
char typeOfBits(int bits);

/// One that instructions imply: "vcc" and "exec" have the wave's size.
Operand impliedRegister(llvm::StringRef name, const Subtarget& subtarget);

class Builder {
public:
    Builder(Function& target, const AddressOf& addressOf);

    Ref constant(Word word);
    /// It lasts to the end of the instruction.
    Ref temporary();
    /// A register of the same kind that lasts for the whole call.
    Operand fresh(const Operand& like);
    Operand implied(llvm::StringRef name) const { return impliedRegister(name, subtarget); }
    /// The wave's mask as a scalar.
    Ref readMask(llvm::StringRef name) { return read(implied(name), 'w'); }

    /// Without its modifiers.
    Ref read(const Operand& operand, char type = 'i');
    /// Not for 16 bits, which need `write`.
    Ref destination(const Operand& operand, char type = 'i');
    void write(const Operand& operand, Ref value, char type = 'i');
    /// Into some bits of a dword, of which the others stay.
    void writeField(const Operand& operand, Ref value, int offset, int bits);
    /// Any size, and converts between booleans.
    void copy(const Operand& to, const Operand& from);
    /// The result starts out as its tied operand, for an instruction that writes only a part.
    void copyTied(const Instruction& instruction);

    Op& emit(Handler run, Ref result = {}, std::array<Ref, 4> sources = {}, Word immediate = 0);
    Op& computeInto(Ref result, Formula formula, std::array<Ref, 4> sources, int bits = 64);
    Ref compute(Formula formula, std::array<Ref, 4> sources, int bits = 64);
    /// By the name of an operation in the table.
    Ref compute(llvm::StringRef name, std::array<Ref, 4> sources);
    void act(std::function<void(Wave&, Location)> action);
    /// Until the end of the instruction.
    void enableAllLanes();
    /// An operation has changed the lanes that are on, but not the register.
    void restoreExecAfterwards() { changesExec_ = true; }
    /// Makes a write of exec take effect.
    void readExec();

    /// The active lanes in which a boolean is true, as a scalar.
    Ref lanesWhereTrue(const Operand& condition);

    void startInstruction(const Instruction& instruction, int block, int index);
    void endInstruction();
    InstructionInfo& info() { return function.instructions.back(); }
    /// The register that stands for a spill slot.
    Operand spillSlot(const Operand& frameIndex, bool isVector);

    Function& function;
    const Subtarget& subtarget;
    /// While `s_set_gpr_idx_on` is in force: whether it indexes the source, and the result.
    std::optional<std::pair<bool, bool>> indexedOperands;

private:
    Slot allocate(int count);
    Word valueOf(const Operand& operand, char type);
    Ref addressOf(const Operand& frameIndex);
    Ref refTo(const Operand& operand, char type, llvm::SmallVectorImpl<Use>& uses);

    const AddressOf& addressOf_;
    std::unordered_map<Word, Slot> constants_;
    std::vector<Slot> temporaries_;
    std::size_t usedTemporaries_ = 0;
    std::vector<Word> frameOffsets_;
    llvm::DenseMap<std::int64_t, Slot> spillSlots_;
    std::size_t firstOp_ = 0;
    bool changesExec_ = false;
};

bool lowerArithmetic(Builder& builder, const Instruction& instruction);
bool lowerCopy(Builder& builder, const Instruction& instruction);
bool lowerCrossLane(Builder& builder, const Instruction& instruction);
bool lowerGeneric(Builder& builder, const Instruction& instruction);
bool lowerImage(Builder& builder, const Instruction& instruction);
bool lowerMatrix(Builder& builder, const Instruction& instruction);
bool lowerMemory(Builder& builder, const Instruction& instruction);
bool lowerWaveState(Builder& builder, const Instruction& instruction);

/// For DPP: gives each lane another's value, and switches off the lanes that the instruction leaves alone.
Ref readThroughDpp(Builder& builder, const Instruction& instruction, Ref source);

} // namespace lanescope::exec::machine
