// Integers of more than 64 bits.
#include "core/wave/builder.h"

#include <llvm/IR/Operator.h>

namespace lanescope::wave {
namespace {

using llvm::Instruction;

llvm::APInt computeWide(unsigned opcode, const llvm::APInt& a, const llvm::APInt& b, unsigned resultBits) {
    switch (opcode) {
    case Instruction::Add: return a + b;
    case Instruction::Sub: return a - b;
    case Instruction::Mul: return a * b;
    case Instruction::And: return a & b;
    case Instruction::Or: return a | b;
    case Instruction::Xor: return a ^ b;
    case Instruction::Shl: return a.shl(b);
    case Instruction::LShr: return a.lshr(b);
    case Instruction::AShr: return a.ashr(b);
    case Instruction::SExt: return a.sext(resultBits);
    default: return a.zextOrTrunc(resultBits);
    }
}

enum Flag : std::uint8_t { NoUnsignedWrap = 1, NoSignedWrap = 2, OwnFlag = 4 };

bool breaksFlags(unsigned opcode, unsigned flags, const llvm::APInt& a, const llvm::APInt& b,
                 const llvm::APInt& result) {
    const unsigned roomy = 2 * a.getBitWidth();
    if ((flags & OwnFlag) != 0) // samesign, nneg, disjoint or exact
        return opcode == Instruction::ICmp   ? a.isNegative() != b.isNegative()
               : opcode == Instruction::ZExt ? a.isNegative()
               : opcode == Instruction::Or   ? a.intersects(b)
                                             : result.shl(b) != a;
    return ((flags & NoUnsignedWrap) != 0 &&
            computeWide(opcode, a.zext(roomy), b.zext(roomy), roomy) != result.zext(roomy)) ||
           ((flags & NoSignedWrap) != 0 &&
            computeWide(opcode, a.sext(roomy), b.sext(roomy), roomy) != result.sext(roomy));
}

Slot flagsOf(const Instruction& instruction) {
    if (!llvm::isa<llvm::OverflowingBinaryOperator, llvm::TruncInst>(instruction))
        return instruction.hasPoisonGeneratingFlags() * OwnFlag;
    return instruction.hasNoUnsignedWrap() * NoUnsignedWrap | instruction.hasNoSignedWrap() * NoSignedWrap;
}

/// `op.a` is the opcode, `op.b` a comparison's predicate, and `op.c` the flags.
void runWide(Wave& wave, const Op& op) {
    const Extra& extra = wave.extra(op);
    const auto widthOf = [](const Scalars& types) { return 64 * (types.size() - 1) + types.back().bits; };
    const std::size_t count = extra.operandTypes.size();
    LaneMask poisoned = 0;
    for (const Slot slot : extra.operands)
        poisoned |= wave.poison(slot);
    forLanes(wave.exec, [&](int lane) {
        llvm::SmallVector<Word> words;
        for (const Slot slot : extra.operands)
            words.push_back(wave[slot][lane]);
        const llvm::APInt a(widthOf(extra.operandTypes), llvm::ArrayRef(words).take_front(count));
        const llvm::APInt b(a.getBitWidth(), llvm::ArrayRef(words).take_back(count));
        const llvm::APInt result =
            op.a == Instruction::ICmp
                ? llvm::APInt(1, llvm::ICmpInst::compare(a, b, static_cast<llvm::CmpInst::Predicate>(op.b)))
                : computeWide(op.a, a, b, widthOf(extra.resultTypes));
        poisoned |= LaneMask{(Instruction::isShift(op.a) && b.uge(a.getBitWidth())) ||
                             breaksFlags(op.a, op.c, a, b, result)}
                    << lane;
        for (const auto [index, slot] : llvm::enumerate(extra.results))
            wave[slot][lane] = result.getRawData()[index];
    });
    for (const Slot slot : extra.results)
        wave.define(slot, poisoned);
}

} // namespace

std::optional<Slots> lowerWide(Builder& builder, const Instruction& instruction) {
    const auto isWide = [](const llvm::Value* value) {
        return value->getType()->isIntegerTy() && value->getType()->getIntegerBitWidth() > 64;
    };
    if (!llvm::isa<llvm::BinaryOperator, llvm::ICmpInst, llvm::TruncInst, llvm::ZExtInst, llvm::SExtInst>(
            instruction) ||
        instruction.isIntDivRem() || !(isWide(&instruction) || isWide(instruction.getOperand(0))))
        return std::nullopt;
    Extra extra{.operandTypes = builder.typesOf(instruction.getOperand(0)),
                .resultTypes = builder.typesOf(&instruction)};
    for (const llvm::Value* operand : instruction.operand_values())
        extra.operands.append(builder.slotsOf(operand));
    Slots results = extra.results = builder.fresh(extra.resultTypes.size());
    const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
    builder.append({.run = runWide,
                    .a = instruction.getOpcode(),
                    .b = comparison ? static_cast<Slot>(comparison->getPredicate()) : 0,
                    .c = flagsOf(instruction),
                    .detail = builder.addExtra(std::move(extra))});
    return results;
}

} // namespace lanescope::wave
