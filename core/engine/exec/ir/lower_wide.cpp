// Integers of more than 64 bits, and vectors of them.
#include "core/engine/exec/ir/builder.h"

#include <llvm/ADT/APSInt.h>
#include <llvm/IR/Operator.h>

namespace lanescope::exec::ir {
namespace {

using llvm::APInt;
using llvm::Instruction;
namespace id = llvm::Intrinsic;

enum Flag : std::uint8_t { NoUnsignedWrap = 1, NoSignedWrap = 2, OwnFlag = 4 };

/// One element's operation. It is kept in `Operands::constants`.
struct WideOperation {
    std::uint32_t intrinsic;
    std::uint8_t opcode;
    std::uint8_t predicate;
    std::uint8_t flags;
    bool wantsOverflow;
    std::uint32_t width;
    std::uint32_t resultWidth;
};

APInt computeOpcode(unsigned opcode, const APInt& a, const APInt& b, unsigned width) {
    switch (opcode) {
    case Instruction::Add: return a + b;
    case Instruction::Sub: return a - b;
    case Instruction::Mul: return a * b;
    case Instruction::UDiv: return a.udiv(b);
    case Instruction::SDiv: return a.sdiv(b);
    case Instruction::URem: return a.urem(b);
    case Instruction::SRem: return a.srem(b);
    case Instruction::And: return a & b;
    case Instruction::Or: return a | b;
    case Instruction::Xor: return a ^ b;
    case Instruction::Shl: return a.shl(b);
    case Instruction::LShr: return a.lshr(b);
    case Instruction::AShr: return a.ashr(b);
    case Instruction::SExt: return a.sext(width);
    default: return a.zextOrTrunc(width);
    }
}

std::optional<APInt> computeIntrinsic(const WideOperation& operation, const APInt& a, const APInt& b,
                                      const APInt& c) {
    const unsigned width = operation.width;
    const auto overflowing = [&](APInt (APInt::*compute)(const APInt&, bool&) const) {
        bool overflows = false;
        const APInt result = (a.*compute)(b, overflows);
        return operation.wantsOverflow ? APInt(1, overflows) : result;
    };
    const auto order = [&](int sign) { return APInt(operation.resultWidth, sign, /*isSigned=*/true); };
    switch (operation.intrinsic) {
    case id::smax: return llvm::APIntOps::smax(a, b);
    case id::smin: return llvm::APIntOps::smin(a, b);
    case id::umax: return llvm::APIntOps::umax(a, b);
    case id::umin: return llvm::APIntOps::umin(a, b);
    case id::scmp: return order(a.sgt(b) - a.slt(b));
    case id::ucmp: return order(a.ugt(b) - a.ult(b));
    case id::abs: return a.abs();
    case id::ctpop: return APInt(width, a.popcount());
    case id::ctlz: return APInt(width, a.countl_zero());
    case id::cttz: return APInt(width, a.countr_zero());
    case id::bswap: return width % 16 == 0 ? a.byteSwap() : a;
    case id::bitreverse: return a.reverseBits();
    case id::fshl: return a.concat(b).shl(c.urem(width)).extractBits(width, width);
    case id::fshr: return a.concat(b).lshr(c.urem(width)).trunc(width);
    case id::uadd_sat: return a.uadd_sat(b);
    case id::usub_sat: return a.usub_sat(b);
    case id::sadd_sat: return a.sadd_sat(b);
    case id::ssub_sat: return a.ssub_sat(b);
    case id::uadd_with_overflow: return overflowing(&APInt::uadd_ov);
    case id::usub_with_overflow: return overflowing(&APInt::usub_ov);
    case id::umul_with_overflow: return overflowing(&APInt::umul_ov);
    case id::sadd_with_overflow: return overflowing(&APInt::sadd_ov);
    case id::ssub_with_overflow: return overflowing(&APInt::ssub_ov);
    case id::smul_with_overflow: return overflowing(&APInt::smul_ov);
    default: return std::nullopt;
    }
}

bool breaksOwnFlag(unsigned opcode, const APInt& a, const APInt& b, const APInt& result) {
    switch (opcode) {
    case Instruction::ICmp: return a.isNegative() != b.isNegative();
    case Instruction::ZExt:
    case Instruction::UIToFP: return a.isNegative();
    case Instruction::Or: return a.intersects(b);
    case Instruction::UDiv:
    case Instruction::SDiv: return result * b != a;
    default: return result.shl(b) != a;
    }
}

bool isPoison(const WideOperation& operation, const APInt& a, const APInt& b, const APInt& result) {
    const unsigned opcode = operation.opcode;
    if (operation.intrinsic == id::abs)
        return !b.isZero() && a.isMinSignedValue();
    if (operation.intrinsic == id::ctlz || operation.intrinsic == id::cttz)
        return !b.isZero() && a.isZero();
    if (Instruction::isShift(opcode) && b.uge(operation.width))
        return true;
    if ((operation.flags & OwnFlag) != 0)
        return breaksOwnFlag(opcode, a, b, result);
    const unsigned roomy = 2 * operation.width;
    return ((operation.flags & NoUnsignedWrap) != 0 &&
            computeOpcode(opcode, a.zext(roomy), b.zext(roomy), roomy) != result.zext(roomy)) ||
           ((operation.flags & NoSignedWrap) != 0 &&
            computeOpcode(opcode, a.sext(roomy), b.sext(roomy), roomy) != result.sext(roomy));
}

/// Gives nothing for poison.
std::optional<APInt> compute(const WideOperation& operation, const Operands& list, const APInt& a,
                             const APInt& b, const APInt& c) {
    APInt result;
    switch (const unsigned opcode = operation.opcode) {
    case Instruction::Call: result = computeIntrinsic(operation, a, b, c).value(); break;
    case Instruction::ICmp:
        result = APInt(
            1, llvm::ICmpInst::compare(a, b, static_cast<llvm::CmpInst::Predicate>(operation.predicate)));
        break;
    case Instruction::SIToFP:
    case Instruction::UIToFP: {
        llvm::APFloat real(semanticsOf(list.resultTypes.front()));
        real.convertFromAPInt(a, opcode == Instruction::SIToFP, llvm::APFloat::rmNearestTiesToEven);
        result = real.bitcastToAPInt();
        break;
    }
    case Instruction::FPToSI:
    case Instruction::FPToUI: {
        llvm::APSInt integer(operation.resultWidth, opcode == Instruction::FPToUI);
        bool isExact = false;
        const auto status = llvm::APFloat(semanticsOf(list.operandTypes.front()), a)
                                .convertToInteger(integer, llvm::APFloat::rmTowardZero, &isExact);
        return status == llvm::APFloat::opInvalidOp ? std::nullopt : std::optional<APInt>(integer);
    }
    default: result = computeOpcode(opcode, a, b, operation.resultWidth);
    }
    return isPoison(operation, a, b, result) ? std::nullopt : std::optional(result);
}

void runWide(Wave& wave, const Op& op) {
    const Operands& list = operandsOf(wave, op);
    const auto operation = std::bit_cast<WideOperation>(std::array{list.constants[0], list.constants[1]});
    const std::size_t count = APInt::getNumWords(operation.width);
    const bool divides = Instruction::isIntDivRem(operation.opcode);
    Taint taint;
    for (const auto [index, slot] : llvm::enumerate(list.operands)) {
        if (divides && index >= count)
            wave.requireDefinite(wave.taint(slot), wave.at(op), "divides by");
        taint |= wave.taint(slot);
    }
    LaneMask undefined = 0;
    forLanes(wave.exec, [&](int lane) {
        llvm::SmallVector<Word> words(3 * count);
        for (const auto [word, slot] : llvm::zip(words, list.operands))
            word = wave[slot][lane];
        const auto operand = [&](int index) {
            return APInt(operation.width, llvm::ArrayRef(words).slice(index * count, count));
        };
        const APInt a = operand(0);
        const APInt b = operand(1);
        const bool isSigned = operation.opcode == Instruction::SDiv || operation.opcode == Instruction::SRem;
        if (divides && (b.isZero() || (isSigned && b.isAllOnes() && a.isMinSignedValue()))) {
            undefined |= laneBit(lane);
            return;
        }
        const std::optional<APInt> result = compute(operation, list, a, b, operand(2));
        taint.poison |= LaneMask{!result} << lane;
        for (const auto [index, slot] : llvm::enumerate(list.results))
            wave[slot][lane] = result ? result->getRawData()[index] : 0;
    });
    for (const Slot slot : list.results)
        wave.define(slot, taint);
    wave.fault(wave.at(op), undefined, "divides by zero or poison, or overflows in dividing");
}

std::uint8_t flagsOf(const Instruction& instruction) {
    if (!llvm::isa<llvm::OverflowingBinaryOperator, llvm::TruncInst>(instruction))
        return instruction.hasPoisonGeneratingFlags() * OwnFlag;
    return instruction.hasNoUnsignedWrap() * NoUnsignedWrap | instruction.hasNoSignedWrap() * NoSignedWrap;
}

} // namespace

std::optional<Slots> lowerWide(Builder& builder, const Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (!(call ? call->arg_size() > 0
               : llvm::isa<llvm::BinaryOperator, llvm::ICmpInst, llvm::CastInst>(instruction)))
        return std::nullopt;
    const auto widthOf = [&](llvm::Type* type) -> std::uint32_t {
        return type->isSized()
                   ? builder.linker.layout.getTypeSizeInBits(type->getScalarType()).getKnownMinValue()
                   : 0;
    };
    llvm::Type* type = instruction.getOperand(0)->getType();
    const auto isWide = [&](llvm::Type* each) { return each->isSingleValueType() && widthOf(each) > 64; };
    if (!isWide(type) && !isWide(instruction.getType()))
        return std::nullopt;
    const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
    WideOperation operation{
        call ? call->getIntrinsicID() : 0,
        static_cast<std::uint8_t>(instruction.getOpcode()),
        static_cast<std::uint8_t>(comparison ? comparison->getPredicate() : llvm::CmpInst::Predicate()),
        flagsOf(instruction),
        false,
        widthOf(type),
        2};
    if (const APInt zero(std::max(operation.width, 1U), 0);
        call && (operation.width <= 64 || !computeIntrinsic(operation, zero, zero, zero)))
        return std::nullopt;

    const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
    const unsigned elements = vector ? vector->getNumElements() : 1;
    llvm::Type* resultType = instruction.getType();
    Slots results;
    for (llvm::Type* field : resultType->isStructTy() ? resultType->subtypes() : llvm::ArrayRef(resultType)) {
        operation.wantsOverflow = !results.empty();
        operation.resultWidth = widthOf(field);
        const Scalars& resultTypes = builder.linker.scalarsOf(*field->getScalarType());
        const Scalars& words =
            builder.linker.scalarsOf(*llvm::Type::getIntNTy(type->getContext(), operation.resultWidth));
        for (unsigned element = 0; element < elements; ++element) {
            Operands list{.results = builder.fresh(words.size()), .resultTypes = resultTypes};
            for (const llvm::Value* operand : call ? call->args() : instruction.operands()) {
                const Scalars& own = builder.linker.scalarsOf(*operand->getType()->getScalarType());
                const Slots slots = builder.slotsOf(operand);
                list.operandTypes.append(own);
                list.operands.append(repack(
                    builder,
                    Slots(llvm::ArrayRef(slots).slice(element * own.size() % slots.size(), own.size())), own,
                    builder.linker.scalarsOf(
                        *llvm::Type::getIntNTy(type->getContext(), widthOf(operand->getType())))));
            }
            llvm::append_range(list.constants, std::bit_cast<std::array<Word, 2>>(operation));
            results.append(repack(builder, builder.emit(runWide, std::move(list)), words, resultTypes));
        }
    }
    return results;
}

} // namespace lanescope::exec::ir
