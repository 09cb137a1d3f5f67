#include "core/engine/exec/ir/builder.h"
#include "core/engine/llvm/releases.h"

#include <llvm/IR/Operator.h>

namespace lanescope::exec::ir {
namespace {

using llvm::Instruction;
namespace id = llvm::Intrinsic;
using Wide = __int128;

bool fitsSigned(Wide value, int bits) {
    return value == signedOf(static_cast<Word>(value), bits);
}

Word saturated(Wide value, int bits) {
    const Wide most = maskOfWidth(bits) >> 1;
    return static_cast<Word>(std::clamp(value, -most - 1, most));
}

// The quotient and the remainder. A formula must not trap, whatever it is given.
std::pair<Word, Word> unsignedDivision(In x) {
    return x.b == 0 ? std::pair<Word, Word>() : std::pair(x.a / x.b, x.a % x.b);
}

std::pair<Word, Word> signedDivision(In x) {
    if (x.b == 0 || x.sb() == -1)
        return {-x.a, 0};
    return {x.sa() / x.sb(), x.sa() % x.sb()};
}

Handler compare(llvm::CmpInst::Predicate predicate) {
    switch (predicate) {
    case llvm::CmpInst::ICMP_EQ: return lanewise([](In x) { return x.a == x.b; });
    case llvm::CmpInst::ICMP_NE: return lanewise([](In x) { return x.a != x.b; });
    case llvm::CmpInst::ICMP_UGT: return lanewise([](In x) { return x.a > x.b; });
    case llvm::CmpInst::ICMP_UGE: return lanewise([](In x) { return x.a >= x.b; });
    case llvm::CmpInst::ICMP_ULT: return lanewise([](In x) { return x.a < x.b; });
    case llvm::CmpInst::ICMP_ULE: return lanewise([](In x) { return x.a <= x.b; });
    case llvm::CmpInst::ICMP_SGT: return lanewise([](In x) { return x.sa() > x.sb(); });
    case llvm::CmpInst::ICMP_SGE: return lanewise([](In x) { return x.sa() >= x.sb(); });
    case llvm::CmpInst::ICMP_SLT: return lanewise([](In x) { return x.sa() < x.sb(); });
    case llvm::CmpInst::ICMP_SLE: return lanewise([](In x) { return x.sa() <= x.sb(); });
    default: return nullptr;
    }
}

void checkDivisor(Wave& wave, const Op& op) {
    // Any value that it could have includes 0.
    if ((wave.taint(op.b).poison & wave.exec) == 0)
        wave.requireDefinite(wave.taint(op.b), wave.at(op), "divides by");
    const Word* a = wave[op.a];
    const Word* b = wave[op.b];
    const bool isSigned = op.immediate != 0;
    const LaneMask lanes = (wave.taint(op.b).poison & wave.exec) | lanesWhere(wave.exec, [&](int lane) {
                               return b[lane] == 0 || (isSigned && b[lane] == maskOfWidth(op.bits) &&
                                                       a[lane] == laneBit(op.bits - 1));
                           });
    wave.fault(wave.at(op), lanes, "divides by zero or poison, or overflows in dividing");
}

Handler handlerOfOpcode(unsigned opcode, const Instruction& instruction) {
    switch (opcode) {
    case Instruction::Add: return lanewise([](In x) { return x.a + x.b; });
    case Instruction::Sub: return lanewise([](In x) { return x.a - x.b; });
    case Instruction::Mul: return lanewise([](In x) { return x.a * x.b; });
    case Instruction::UDiv: return laneByLane([](In x) { return unsignedDivision(x).first; });
    case Instruction::URem: return laneByLane([](In x) { return unsignedDivision(x).second; });
    case Instruction::SDiv: return laneByLane([](In x) { return signedDivision(x).first; });
    case Instruction::SRem: return laneByLane([](In x) { return signedDivision(x).second; });
    case Instruction::And: return lanewise([](In x) { return x.a & x.b; });
    case Instruction::Or: return lanewise([](In x) { return x.a | x.b; });
    case Instruction::Xor: return lanewise([](In x) { return x.a ^ x.b; });
    case Instruction::Shl: return lanewise([](In x) { return x.a << x.b % 64; });
    case Instruction::LShr: return lanewise([](In x) { return x.a >> x.b % 64; });
    case Instruction::AShr: return lanewise([](In x) { return x.sa() >> x.b % 64; });
    case Instruction::SExt: return lanewise([](In x) { return x.sa(); });
    case Instruction::ZExt:
    case Instruction::Trunc:
    case Instruction::PtrToInt:
    case releases::ptrToAddr:
    case Instruction::IntToPtr: return lanewise([](In x) { return x.a; });
    case Instruction::ICmp: return compare(llvm::cast<llvm::CmpInst>(instruction).getPredicate());
    default: return nullptr;
    }
}

Handler unsignedOverflow(unsigned opcode, int bits) {
    switch (opcode) {
    case Instruction::Add: return poisonWhere([](In x) { return x.c < x.a; });
    case Instruction::Sub: return poisonWhere([](In x) { return x.a < x.b; });
    case Instruction::Mul:
        return bits <= 32
                   ? poisonWhere([](In x) { return x.a * x.b != x.c; })
                   : poisonWhere([](In x) { return static_cast<unsigned __int128>(x.a) * x.b != x.c; });
    case Instruction::Shl: return poisonWhere([](In x) { return x.c >> x.b % 64 != x.a; });
    default: return poisonWhere([](In x) { return x.c != x.a; });
    }
}

Handler signedOverflow(unsigned opcode, int bits) {
    switch (opcode) {
    case Instruction::Add:
        return poisonWhere([](In x) { return signedOf((x.a ^ x.c) & (x.b ^ x.c), x.bits) < 0; });
    case Instruction::Sub:
        return poisonWhere([](In x) { return signedOf((x.a ^ x.b) & (x.a ^ x.c), x.bits) < 0; });
    case Instruction::Mul:
        return bits <= 32 ? poisonWhere([](In x) { return x.sa() * x.sb() != signedOf(x.c, x.bits); })
                          : poisonWhere([](In x) { return !fitsSigned(Wide{x.sa()} * x.sb(), x.bits); });
    case Instruction::Shl:
        return poisonWhere([](In x) { return signedOf(x.c, x.bits) >> x.b % 64 != x.sa(); });
    default: return poisonWhere([](In x) { return signedOf(x.c, static_cast<int>(x.b)) != x.sa(); });
    }
}

void addPoison(Builder& builder, const Element& element, Slot result) {
    const Instruction& source = element.source;
    const unsigned opcode = source.getOpcode();
    const Slot b =
        opcode == Instruction::Trunc ? builder.constant(element.resultType.bits) : element.operands[1];
    const auto add = [&](Handler test) {
        builder.append({test, result, element.operands[0], b, zeroSlot, element.type.bits});
    };
    if (const auto* amount =
            source.isShift() ? llvm::dyn_cast<llvm::ConstantInt>(source.getOperand(1)) : nullptr;
        source.isShift() && (!amount || amount->uge(element.type.bits)))
        add(poisonWhere([](In x) { return x.b >= x.bits; }));
    if (!source.hasPoisonGeneratingFlags())
        return;
    if (llvm::isa<llvm::OverflowingBinaryOperator, llvm::TruncInst>(source)) {
        if (source.hasNoUnsignedWrap())
            add(unsignedOverflow(opcode, element.type.bits));
        if (source.hasNoSignedWrap())
            add(signedOverflow(opcode, element.type.bits));
        return;
    }
    switch (opcode) {
    case Instruction::UDiv: return add(poisonWhere([](In x) { return unsignedDivision(x).second != 0; }));
    case Instruction::SDiv: return add(poisonWhere([](In x) { return signedDivision(x).second != 0; }));
    case Instruction::LShr:
    case Instruction::AShr: return add(poisonWhere([](In x) { return (x.a & maskOfWidth(x.b % 64)) != 0; }));
    case Instruction::Or: return add(poisonWhere([](In x) { return (x.a & x.b) != 0; }));
    case Instruction::ZExt: return add(poisonWhere([](In x) { return x.sa() < 0; }));
    case Instruction::ICmp: return add(poisonWhere([](In x) { return (x.sa() < 0) != (x.sb() < 0); }));
    default: return;
    }
}

Word low24(Word word) {
    return word & maskOfWidth(24);
}

Handler handlerOfTargetIntrinsic(id::ID intrinsic) {
    switch (intrinsic) {
    case id::amdgcn_mul_u24: return lanewise([](In x) { return low24(x.a) * low24(x.b); });
    case id::amdgcn_mul_i24: return lanewise([](In x) { return signedOf(x.a, 24) * signedOf(x.b, 24); });
    case id::amdgcn_mulhi_u24: return lanewise([](In x) { return low24(x.a) * low24(x.b) >> 32; });
    case id::amdgcn_mulhi_i24:
        return lanewise([](In x) { return signedOf(x.a, 24) * signedOf(x.b, 24) >> 32; });
    case id::amdgcn_ubfe:
        return lanewise([](In x) { return x.a >> x.b % x.bits & maskOfWidth(x.c % x.bits); });
    case id::amdgcn_sbfe:
        return lanewise(
            [](In x) { return x.c % x.bits == 0 ? 0 : signedOf(x.sa() >> x.b % x.bits, x.c % x.bits); });
    case id::amdgcn_is_shared: return lanewise([](In x) { return pointsInto(x.a, Local); });
    case id::amdgcn_is_private: return lanewise([](In x) { return pointsInto(x.a, Private); });
    default: return nullptr;
    }
}

Handler handlerOfIntrinsic(id::ID intrinsic, bool wantsOverflow) {
    const auto either = [&](auto value, auto overflow) {
        return wantsOverflow ? lanewise(overflow) : lanewise(value);
    };
    const auto sum = [](In x) { return x.a + x.b; };
    const auto difference = [](In x) { return x.a - x.b; };
    const auto product = [](In x) { return x.a * x.b; };
    switch (intrinsic) {
    case id::smax: return lanewise([](In x) { return std::max(x.sa(), x.sb()); });
    case id::smin: return lanewise([](In x) { return std::min(x.sa(), x.sb()); });
    case id::umax: return lanewise([](In x) { return std::max(x.a, x.b); });
    case id::umin: return lanewise([](In x) { return std::min(x.a, x.b); });
    case id::scmp: return lanewise([](In x) { return (x.sa() > x.sb()) - (x.sa() < x.sb()); });
    case id::ucmp: return lanewise([](In x) { return (x.a > x.b) - (x.a < x.b); });
    case id::abs: return lanewise([](In x) { return x.sa() < 0 ? -x.a : x.a; });
    case id::ctpop: return lanewise([](In x) { return std::popcount(x.a); });
    case id::ctlz: return lanewise([](In x) { return std::countl_zero(x.a) - (64 - x.bits); });
    case id::cttz: return lanewise([](In x) { return std::min(std::countr_zero(x.a), x.bits); });
    case id::bswap: return lanewise([](In x) { return llvm::byteswap(x.a) >> (64 - x.bits); });
    case id::bitreverse: return lanewise([](In x) { return llvm::reverseBits(x.a) >> (64 - x.bits); });
    case id::fshl:
        return laneByLane([](In x) { return (Wide{x.a} << x.bits | x.b) << x.c % x.bits >> x.bits; });
    case id::fshr: return laneByLane([](In x) { return (Wide{x.a} << x.bits | x.b) >> x.c % x.bits; });
    case id::ptrmask: return lanewise([](In x) { return x.a & x.b; });
    case id::uadd_sat:
        return lanewise([](In x) { return std::min<Wide>(Wide{x.a} + x.b, maskOfWidth(x.bits)); });
    case id::usub_sat: return lanewise([](In x) { return x.a < x.b ? 0 : x.a - x.b; });
    case id::sadd_sat: return lanewise([](In x) { return saturated(Wide{x.sa()} + x.sb(), x.bits); });
    case id::ssub_sat: return lanewise([](In x) { return saturated(Wide{x.sa()} - x.sb(), x.bits); });
    case id::ushl_sat:
        return laneByLane([](In x) { return std::min<Wide>(Wide{x.a} << x.b % 64, maskOfWidth(x.bits)); });
    case id::sshl_sat: return laneByLane([](In x) { return saturated(Wide{x.sa()} << x.b % 64, x.bits); });
    case id::uadd_with_overflow:
        return either(sum, [](In x) { return Wide{x.a} + x.b > maskOfWidth(x.bits); });
    case id::usub_with_overflow: return either(difference, [](In x) { return x.a < x.b; });
    case id::umul_with_overflow:
        return either(product, [](In x) { return x.b != 0 && x.a > maskOfWidth(x.bits) / x.b; });
    case id::sadd_with_overflow:
        return either(sum, [](In x) { return !fitsSigned(Wide{x.sa()} + x.sb(), x.bits); });
    case id::ssub_with_overflow:
        return either(difference, [](In x) { return !fitsSigned(Wide{x.sa()} - x.sb(), x.bits); });
    case id::smul_with_overflow:
        return either(product, [](In x) { return !fitsSigned(Wide{x.sa()} * x.sb(), x.bits); });
    default: return handlerOfTargetIntrinsic(intrinsic);
    }
}

} // namespace

std::optional<Slot> lowerInteger(Builder& builder, const Element& element) {
    const Instruction& source = element.source;
    const auto [a, b, c] = element.operands;
    Op op{.a = a, .b = b, .c = c, .bits = element.type.bits, .resultBits = element.resultType.bits};
    if (element.intrinsic == id::amdgcn_icmp) {
        op.run = compare(static_cast<llvm::CmpInst::Predicate>(
            llvm::cast<llvm::ConstantInt>(source.getOperand(2))->getZExtValue()));
    } else if (source.getOpcode() == Instruction::AddrSpaceCast ||
               element.intrinsic == id::amdgcn_addrspacecast_nonnull) {
        op.run = lanewise([](In x) { return castAddress(x.a, x.b, x.c); });
        op.b = builder.constant(element.type.space);
        op.c = builder.constant(element.resultType.space);
    } else {
        op.run = element.intrinsic ? handlerOfIntrinsic(element.intrinsic, element.field == 1)
                                   : handlerOfOpcode(element.opcode, source);
    }
    if (!op.run)
        return std::nullopt;
    if (source.getOpcode() == Instruction::ZExt && !source.hasNonNeg())
        return a;
    if (source.isBitwiseLogicOp() && (op.bits == 32 || op.bits == 64))
        op.bounding = Bounding::SignBit;
    if (source.getOpcode() == Instruction::ICmp)
        op.bounding = Bounding::IntegerComparison;
    builder.function.exposesAddresses |=
        source.getOpcode() == Instruction::PtrToInt || source.getOpcode() == releases::ptrToAddr;
    if (source.isIntDivRem())
        builder.append({.run = checkDivisor,
                        .a = a,
                        .b = b,
                        .bits = op.bits,
                        .immediate = source.getOpcode() == Instruction::SDiv ||
                                     source.getOpcode() == Instruction::SRem});

    const Slot result = builder.emit(op);
    if (element.intrinsic == id::abs)
        builder.append({poisonWhere([](In x) { return x.b != 0 && x.a == laneBit(x.bits - 1); }), result, a,
                        b, c, op.bits});
    else if (element.intrinsic == id::ctlz || element.intrinsic == id::cttz)
        builder.append({poisonWhere([](In x) { return x.b != 0 && x.a == 0; }), result, a, b, c, op.bits});
    else if (element.intrinsic == id::ushl_sat || element.intrinsic == id::sshl_sat)
        builder.append({poisonWhere([](In x) { return x.b >= x.bits; }), result, a, b, c, op.bits});
    else if (!element.intrinsic)
        addPoison(builder, element, result);
    return result;
}

} // namespace lanescope::exec::ir
