// Conversions between floats, and to and from integers; and the flushing of denormals.
#include "core/engine/exec/ir/reals.h"

namespace lanescope::exec::ir {
namespace {

using llvm::Instruction;
namespace id = llvm::Intrinsic;

Scalar typeOf16Bits(Word kind) {
    return {static_cast<Scalar::Kind>(kind), 16};
}

/// In `In`, `a` is a double and `bits` the integer's width; `b` says whether that is signed.
bool fitsInteger(In x) {
    const double real = Reals<double>(x).a;
    const auto half = static_cast<double>(signBit(x.bits));
    return x.b != 0 ? std::trunc(real) >= -half && real < half : real > -1 && real < 2 * half;
}

Word toInteger(In x) {
    const double real = Reals<double>(x).a;
    if (fitsInteger(x))
        return x.b != 0 ? static_cast<std::int64_t>(real) : static_cast<Word>(real);
    if (std::isnan(real))
        return 0;
    const Word most = maskOfWidth(x.bits) >> x.b;
    return real > 0 ? most : ~most;
}

Slot lowerToInteger(Builder& builder, const Element& element, Slot real, bool isSigned, bool saturates) {
    const std::uint8_t bits = element.resultType.bits;
    Op op{.run = laneByLane([](In x) { return toInteger(x); }),
          .a = real,
          .b = builder.constant(isSigned),
          .bits = bits,
          .resultBits = bits,
          .bounding = Bounding::Stepwise};
    op.result = builder.emit(op);
    op.run = poisonWhere([](In x) { return !fitsInteger(x); });
    op.bounding = Bounding::None;
    if (!saturates)
        builder.append(op);
    return op.result;
}

Slot lowerFromInteger(Builder& builder, const Element& element) {
    const RealHandlers make{element.resultType.bits == 32};
    const Handler run = element.opcode == Instruction::SIToFP
                            ? make([](auto x) { return static_cast<decltype(x.a)>(x.raw.sa()); })
                            : make([](auto x) { return static_cast<decltype(x.a)>(x.raw.a); });
    const Slot a = element.operands[0];
    const Slot result = builder.emit({.run = run, .a = a, .bits = element.type.bits, .resultBits = 64});
    if (element.opcode == Instruction::UIToFP && element.source.hasNonNeg())
        builder.append({.run = poisonWhere([](In x) { return x.sa() < 0; }),
                        .result = result,
                        .a = a,
                        .bits = element.type.bits});
    return make.isFloat ? result : convertReal(builder, result, doubleType, element.resultType);
}

Slot flushByMode(Builder& builder, Slot slot, Scalar type, llvm::DenormalMode::DenormalModeKind mode) {
    if (mode == llvm::DenormalMode::IEEE || slot == zeroSlot)
        return slot;
    const Slot result = mode == llvm::DenormalMode::Dynamic ? builder.copy(slot) : flush(builder, slot, type);
    builder.append({.run = openWhere([](In x) { return magnitudeOf(x.a, x.bits) - 1 < x.b; }),
                    .result = result,
                    .a = slot,
                    .b = builder.constant(maskOfWidth(fractionBits(type))),
                    .bits = type.bits,
                    .isOnlyInReference = true});
    return result;
}

} // namespace

Slot flush(Builder& builder, Slot slot, Scalar type) {
    return builder.emit(
        {.run = lanewise([](In x) { return magnitudeOf(x.a, x.bits) <= x.b ? x.a & signBit(x.bits) : x.a; }),
         .a = slot,
         .b = builder.constant(maskOfWidth(fractionBits(type))),
         .bits = type.bits,
         .resultBits = type.bits,
         .bounding = Bounding::Monotone});
}

Slot flushOperand(Builder& builder, const Instruction& source, Slot slot, Scalar type) {
    return flushByMode(builder, slot, type, builder.denormalMode(source, type).Input);
}

Slot flushResult(Builder& builder, const Instruction& source, Slot slot, Scalar type) {
    return flushByMode(builder, slot, type, builder.denormalMode(source, type).Output);
}

Slot convertReal(Builder& builder, Slot slot, Scalar from, Scalar to) {
    const auto convert = [&](Handler run, Scalar narrow, std::uint8_t bits, std::uint8_t resultBits) {
        slot = builder.emit({run, zeroSlot, slot, builder.constant(static_cast<Word>(narrow.kind)), zeroSlot,
                             bits, resultBits, Bounding::Monotone});
    };
    if (from.isLike(to))
        return slot;
    if (from.bits == 32)
        convert(lanewise([](In x) { return toWord<double>(Reals<float>(x).a); }), from, 32, 64);
    if (from.bits == 16)
        convert(laneByLane([](In x) { return toWord(toDouble(x.a, typeOf16Bits(x.b))); }), from, 16, 64);
    if (to.bits == 32)
        convert(lanewise([](In x) { return toWord(static_cast<float>(Reals<double>(x).a)); }), to, 64, 32);
    if (to.bits == 16)
        convert(laneByLane([](In x) {
                    const double real = Reals<double>(x).a;
                    return std::isnan(real) ? arithmeticNan(typeOf16Bits(x.b))
                                            : fromDouble(real, typeOf16Bits(x.b));
                }),
                to, 64, 16);
    return slot;
}

std::optional<Slot> lowerConversion(Builder& builder, const Element& element) {
    const Instruction& source = element.source;
    const auto operandAs = [&](Scalar type) {
        return convertReal(builder, flushOperand(builder, source, element.operands[0], element.type),
                           element.type, type);
    };
    const auto rounded = [&](Handler run) {
        return builder.emit({.run = run,
                             .a = operandAs(doubleType),
                             .bits = 64,
                             .resultBits = 64,
                             .bounding = Bounding::Monotone});
    };
    switch (element.opcode) {
    case Instruction::FPExt:
    case Instruction::FPTrunc:
        return flushResult(builder, source, operandAs(element.resultType), element.resultType);
    case Instruction::SIToFP:
    case Instruction::UIToFP: return lowerFromInteger(builder, element);
    case Instruction::FPToSI: return lowerToInteger(builder, element, operandAs(doubleType), true, false);
    case Instruction::FPToUI: return lowerToInteger(builder, element, operandAs(doubleType), false, false);
    default: break;
    }
    const RealHandlers make{false};
    switch (element.intrinsic) {
    case id::fptosi_sat: return lowerToInteger(builder, element, operandAs(doubleType), true, true);
    case id::fptoui_sat: return lowerToInteger(builder, element, operandAs(doubleType), false, true);
    case id::lrint:
    case id::llrint:
        return lowerToInteger(builder, element, rounded(make([](auto x) { return std::rint(x.a); })), true,
                              false);
    case id::lround:
    case id::llround:
        return lowerToInteger(builder, element, rounded(make.slow([](auto x) { return std::round(x.a); })),
                              true, false);
    default: return std::nullopt;
    }
}

} // namespace lanescope::exec::ir
