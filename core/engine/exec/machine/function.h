// A machine function as the interpreter runs it: each instruction has become a few operations.
#pragma once

#include "core/engine/exec/access.h"
#include "core/engine/exec/machine/formula.h"
#include "core/engine/exec/machine/instruction.h"
#include "core/engine/exec/machine/registers.h"
#include "core/engine/exec/machine/subtarget.h"

#include <deque>
#include <functional>

namespace lanescope::exec::machine {

class Wave;
struct Op;
using Handler = void (*)(Wave&, const Op&);

/// An operand of an operation.
struct Ref {
    enum class Shape : std::uint8_t {
        Single,
        Pair, ///< Two dwords as one value.
        Mask, ///< Each lane's own bit of a scalar.
    };
    Slot slot = slots::zero;
    Shape shape = Shape::Single;
    bool isVector = false; ///< A write leaves the lanes that are off as they are.
};

struct Op {
    Handler run = nullptr;
    Ref result;
    std::array<Ref, 4> sources;
    Formula formula;
    Word resultMask = ~Word{0};
    Word immediate = 0;
    /// A carry, or SCC. Its formula has the result for its last operand.
    Ref flag;
    Formula flagFormula;

    // The floats whose denormals the mode may flush.
    std::array<std::uint8_t, 4> sourceRealBits{};
    std::uint8_t resultRealBits = 0;
    bool hasReals = false;
    /// It has no flag and no floats, and each operand is one register.
    bool isPlain = false;

    int instruction = none;
    bool startsInstruction = false;
    bool isCounted = false; ///< It starts an instruction that the hardware would issue.
    bool endsInstruction = false;
};

/// A register, or some dwords of one, that an instruction names or implies.
struct Use {
    Operand operand;
    std::uint8_t realBits = 0; ///< If it is taken for a float.
    bool isMask = false;
};

struct InstructionInfo {
    const Instruction* source = nullptr;
    int block = none;
    int index = none; ///< In the block.
    llvm::SmallVector<Use, 3> reads;
    llvm::SmallVector<Use, 1> writes;
    bool loads = false;
    bool stores = false;
};

struct BasicBlock {
    int firstOp = 0;
    int firstInstruction = 0;
    int endInstruction = 0;
    int work = 0; ///< Its instructions, less the lines that do nothing.
    llvm::SmallVector<int, 2> successors;
};

struct Function {
    const MachineText::Line& lineOf(int instruction) const {
        return code.text->blocks[instructions[instruction].block].lines[instructions[instruction].index];
    }

    std::string name;
    std::string sourceFile;
    int symbol = 0; ///< That of its IR.
    Subtarget subtarget;
    Code code;
    /// It saves its callee-saved registers itself.
    bool isFrameLowered = true;
    std::string unsupported; ///< What stands in the way of any run of it.

    std::vector<Op> ops;
    std::deque<std::function<void(Wave&, Location)>>
        actions; ///< For operations that need more than an `Op` holds.
    std::vector<InstructionInfo> instructions;
    std::vector<BasicBlock> blocks;

    int ownSlots = 0;
    std::vector<std::pair<Slot, Word>> constants;
    // Until frames are lowered, the interpreter lays them out, and these hold where.
    Slot frameBase = 0;
    Slot argumentBase = 0;
    Word frameBytes = 0;
    std::vector<std::pair<Word, llvm::StringRef>> symbols; ///< The addresses that it takes.
};

} // namespace lanescope::exec::machine
