// Half and bfloat values are computed as doubles and rounded once at the end.
#include "core/model/hash.h"
#include "core/wave/builder.h"
#include "core/wave/promises.h"
#include "core/wave/scalars.h"

#include <llvm/IR/Operator.h>

#include <cmath>
#include <numbers>

namespace lanescope::wave {
namespace {

using llvm::Instruction;
namespace id = llvm::Intrinsic;

template <typename Real>
using BitsOf = std::conditional_t<sizeof(Real) == 4, std::uint32_t, Word>;

template <typename Real>
struct Reals {
    explicit Reals(In words) : a(from(words.a)), b(from(words.b)), c(from(words.c)), raw(words) {}
    static Real from(Word word) { return std::bit_cast<Real>(static_cast<BitsOf<Real>>(word)); }

    Real a;
    Real b;
    Real c;
    In raw;
};

/// Which NaN comes out is not specified, so it is always the same one.
template <typename Result>
Word toWord(Result result) {
    if constexpr (std::is_floating_point_v<Result>)
        return std::bit_cast<BitsOf<Result>>(std::isnan(result) ? std::numeric_limits<Result>::quiet_NaN()
                                                                : result);
    else
        return result;
}

/// Makes handlers for operands of one width.
struct Maker {
    template <typename Formula>
    Handler operator()(Formula) const {
        return isFloat ? lanewise([](In x) { return toWord(Formula()(Reals<float>(x))); })
                       : lanewise([](In x) { return toWord(Formula()(Reals<double>(x))); });
    }
    bool isFloat;
};

/// The product of two floats is exact as a double.
float fused(float a, float b, float c) {
    return static_cast<float>(static_cast<double>(a) * b + c);
}
double fused(double a, double b, double c) {
    return std::fma(a, b, c);
}

/// A predicate of `fcmp` is a set of these four outcomes.
template <typename Real>
unsigned relation(Real a, Real b) {
    return (a == b) | (a > b) << 1 | (a < b) << 2 | std::isunordered(a, b) << 3;
}

Handler exactHandler(const Element& element, Maker make) {
    switch (element.opcode) {
    case Instruction::FAdd: return make([](auto x) { return x.a + x.b; });
    case Instruction::FSub: return make([](auto x) { return x.a - x.b; });
    case Instruction::FMul: return make([](auto x) { return x.a * x.b; });
    case Instruction::FDiv: return make([](auto x) { return x.a / x.b; });
    case Instruction::FRem: return make([](auto x) { return std::fmod(x.a, x.b); });
    case Instruction::FCmp: return make([](auto x) { return (relation(x.a, x.b) & x.raw.c) != 0; });
    default: break;
    }
    switch (element.intrinsic) {
    case id::amdgcn_fcmp: return make([](auto x) { return (relation(x.a, x.b) & x.raw.c) != 0; });
    case id::fma: return make([](auto x) { return std::fma(x.a, x.b, x.c); });
    case id::sqrt: return make([](auto x) { return std::sqrt(x.a); });
    case id::floor: return make([](auto x) { return std::floor(x.a); });
    case id::ceil: return make([](auto x) { return std::ceil(x.a); });
    case id::trunc: return make([](auto x) { return std::trunc(x.a); });
    case id::round: return make([](auto x) { return std::round(x.a); });
    case id::rint:
    case id::nearbyint:
    case id::roundeven: return make([](auto x) { return std::rint(x.a); });
    case id::canonicalize: return make([](auto x) { return x.a; });
    case id::minnum:
    case id::minimumnum: return make([](auto x) { return lesser(x.a, x.b); });
    case id::maxnum:
    case id::maximumnum: return make([](auto x) { return greater(x.a, x.b); });
    case id::minimum:
        return make([](auto x) { return std::isunordered(x.a, x.b) ? x.a + x.b : lesser(x.a, x.b); });
    case id::maximum:
        return make([](auto x) { return std::isunordered(x.a, x.b) ? x.a + x.b : greater(x.a, x.b); });
    case id::ldexp: return make([](auto x) { return std::ldexp(x.a, static_cast<int>(x.raw.b)); });
    case id::amdgcn_fmed3:
        return make([](auto x) {
            return std::isnan(x.a + x.b + x.c) && (std::isunordered(x.a, x.b) || std::isnan(x.c))
                       ? lesser(lesser(x.a, x.b), x.c)
                       : greater(lesser(x.a, x.b), lesser(greater(x.a, x.b), x.c));
        });
    case id::amdgcn_fract:
        return make([](auto x) {
            const auto fraction = x.a - std::floor(x.a);
            return fraction >= 1 ? std::nextafter(fraction, decltype(fraction){0}) : fraction;
        });
    case id::frexp:
    case id::amdgcn_frexp_mant:
    case id::amdgcn_frexp_exp:
        if (element.resultType.isReal())
            return make([](auto x) {
                int exponent = 0;
                return std::frexp(x.a, &exponent);
            });
        return make([](auto x) { return std::isfinite(x.a) && x.a != 0 ? std::ilogb(x.a) + 1 : 0; });
    default: return nullptr;
    }
}

/// Those that no standard fixes to the last bit.
Handler approximateHandler(id::ID intrinsic, Maker make) {
    switch (intrinsic) {
    case id::fmuladd: return make([](auto x) { return fused(x.a, x.b, x.c); });
    case id::amdgcn_fmad_ftz: return make([](auto x) { return x.a * x.b + x.c; });
    case id::amdgcn_fdiv_fast: return make([](auto x) { return x.a / x.b; });
    case id::amdgcn_rcp: return make([](auto x) { return 1 / x.a; });
    case id::amdgcn_sqrt: return make([](auto x) { return std::sqrt(x.a); });
    case id::amdgcn_rsq: return make([](auto x) { return 1 / std::sqrt(x.a); });
    case id::exp: return make([](auto x) { return std::exp(x.a); });
    case id::exp2:
    case id::amdgcn_exp2: return make([](auto x) { return std::exp2(x.a); });
    case id::exp10: return make([](auto x) { return std::pow(decltype(x.a){10}, x.a); });
    case id::log: return make([](auto x) { return std::log(x.a); });
    case id::log2:
    case id::amdgcn_log: return make([](auto x) { return std::log2(x.a); });
    case id::log10: return make([](auto x) { return std::log10(x.a); });
    case id::pow: return make([](auto x) { return std::pow(x.a, x.b); });
    case id::powi:
        return make(
            [](auto x) { return std::pow(x.a, static_cast<decltype(x.a)>(static_cast<int>(x.raw.b))); });
    case id::sin: return make([](auto x) { return std::sin(x.a); });
    case id::cos: return make([](auto x) { return std::cos(x.a); });
    case id::tan: return make([](auto x) { return std::tan(x.a); });
    case id::amdgcn_sin:
        return make([](auto x) { return std::sin(2 * std::numbers::pi_v<decltype(x.a)> * x.a); });
    case id::amdgcn_cos:
        return make([](auto x) { return std::cos(2 * std::numbers::pi_v<decltype(x.a)> * x.a); });
    default: return nullptr;
    }
}

constexpr Scalar doubleType{Scalar::Kind::Ieee, 64};

Scalar typeFrom(Word kind, Word bits) {
    return {static_cast<Scalar::Kind>(kind), static_cast<std::uint8_t>(bits)};
}

Slot widen(Builder& builder, Slot slot, Scalar from) {
    if (from.bits == 64)
        return slot;
    const Handler run = from.bits == 32
                            ? lanewise([](In x) { return toWord<double>(Reals<float>(x).a); })
                            : lanewise([](In x) { return toWord(toDouble(x.a, typeFrom(x.b, 16))); });
    return builder.emit(
        {.run = run, .a = slot, .b = builder.constant(static_cast<Word>(from.kind)), .resultBits = 64});
}

Slot narrow(Builder& builder, Slot slot, Scalar to) {
    if (to.bits == 64)
        return slot;
    const Handler run =
        to.bits == 32 ? lanewise([](In x) { return toWord(static_cast<float>(Reals<double>(x).a)); })
                      : lanewise([](In x) { return fromDouble(Reals<double>(x).a, typeFrom(x.b, 16)); });
    return builder.emit(
        {.run = run, .a = slot, .b = builder.constant(static_cast<Word>(to.kind)), .resultBits = to.bits});
}

/// In `In`, `a` is a double and `bits` the integer's width; `b` says whether that is signed.
bool fitsInteger(In x) {
    const double real = Reals<double>(x).a;
    const double half = static_cast<double>(laneBit(x.bits - 1));
    return x.b != 0 ? std::trunc(real) >= -half && real < half : real > -1 && real < 2 * half;
}

Word toInteger(In x) {
    const double real = Reals<double>(x).a;
    if (fitsInteger(x))
        return x.b != 0 ? static_cast<std::int64_t>(real) : static_cast<Word>(real);
    const Word most = maskOfWidth(x.bits) >> x.b;
    return std::isnan(real) ? 0 : real > 0 ? most : ~most;
}

std::optional<Slot> lowerConversion(Builder& builder, const Element& element) {
    const unsigned opcode = element.opcode;
    const Slot a = element.operands[0];
    const Scalar to = element.resultType;
    if (opcode == Instruction::FPExt || opcode == Instruction::FPTrunc)
        return narrow(builder, widen(builder, a, element.type), to);
    if (opcode == Instruction::SIToFP || opcode == Instruction::UIToFP) {
        const Maker make{to.bits == 32};
        const Handler run = opcode == Instruction::SIToFP
                                ? make([](auto x) { return static_cast<decltype(x.a)>(x.raw.sa()); })
                                : make([](auto x) { return static_cast<decltype(x.a)>(x.raw.a); });
        const Slot result = builder.emit({.run = run, .a = a, .bits = element.type.bits, .resultBits = 64});
        if (opcode == Instruction::UIToFP && element.source.hasNonNeg())
            builder.append({.run = poisonWhere([](In x) { return x.sa() < 0; }),
                            .result = result,
                            .a = a,
                            .bits = element.type.bits});
        return make.isFloat ? result : narrow(builder, result, to);
    }
    const bool isSigned = opcode == Instruction::FPToSI || element.intrinsic == id::fptosi_sat;
    if (!isSigned && opcode != Instruction::FPToUI && element.intrinsic != id::fptoui_sat)
        return std::nullopt;
    Op op{lanewise([](In x) { return toInteger(x); }),
          zeroSlot,
          widen(builder, a, element.type),
          builder.constant(isSigned),
          zeroSlot,
          to.bits,
          to.bits};
    op.result = builder.emit(op);
    op.run = poisonWhere([](In x) { return !fitsInteger(x); });
    if (!element.intrinsic)
        builder.append(op);
    return op.result;
}

/// These look at the bits, and so leave a NaN as it is.
Handler bitHandler(const Element& element) {
    if (element.opcode == Instruction::FNeg)
        return lanewise([](In x) { return x.a ^ laneBit(x.bits - 1); });
    switch (element.intrinsic) {
    case id::fabs: return lanewise([](In x) { return x.a & ~laneBit(x.bits - 1); });
    case id::copysign: return lanewise([](In x) { return x.a ^ ((x.a ^ x.b) & laneBit(x.bits - 1)); });
    case id::is_fpclass:
    case id::amdgcn_class:
        return lanewise([](In x) { return (classOf(x.a, typeFrom(x.c, x.bits)) & x.b) != 0; });
    default: return nullptr;
    }
}

/// The yardstick must not rely on a value that `nnan` or `ninf` rules out, or that may be flushed to zero.
void ruleOut(Builder& builder, const Element& element, Slot result, llvm::FastMathFlags flags) {
    const auto rule = [&](Slot slot, Scalar type) {
        const bool flushes =
            element.source.getFunction()->getDenormalMode(semanticsOf(type)) != llvm::DenormalMode::getIEEE();
        ruleOutClasses(builder, result, slot, type,
                       classesRuledOutBy(flags) | (flushes ? llvm::fcSubnormal : 0U));
    };
    for (const auto [slot, operand] : llvm::zip(element.operands, element.source.operand_values()))
        if (operand->getType()->isFPOrFPVectorTy())
            rule(slot, element.type);
    if (element.resultType.isReal())
        rule(result, element.resultType);
}

std::optional<Slot> lowerArithmetic(Builder& builder, const Element& element, bool& isApproximate) {
    const Instruction& source = element.source;
    auto [a, b, c] = element.operands;
    if (const Handler run = bitHandler(element))
        return builder.emit({run, zeroSlot, a, b, builder.constant(static_cast<Word>(element.type.kind)),
                             element.type.bits, element.resultType.bits});
    const Maker make{element.type.bits == 32};
    const Handler exact = exactHandler(element, make);
    const Handler run = exact ? exact : approximateHandler(element.intrinsic, make);
    if (!run)
        return std::nullopt;
    isApproximate = !exact;
    if (const auto* comparison = llvm::dyn_cast<llvm::FCmpInst>(&source))
        c = builder.constant(comparison->getPredicate());
    if (element.intrinsic == id::ldexp || element.intrinsic == id::powi)
        b = builder.emit(
            {.run = lanewise([](In x) { return std::clamp<std::int64_t>(x.sa(), INT32_MIN, INT32_MAX); }),
             .a = b,
             .bits = builder.typesOf(source.getOperand(1)).front().bits,
             .resultBits = 64});
    const bool isHalf = element.type.bits == 16;
    const bool takesInteger = element.intrinsic == id::ldexp || element.intrinsic == id::powi;
    const bool compares = element.opcode == Instruction::FCmp || element.intrinsic == id::amdgcn_fcmp;
    for (const auto& [slot, isReal] : {std::pair(&a, true), {&b, !takesInteger}, {&c, !compares}})
        if (isHalf && isReal && *slot != zeroSlot)
            *slot = widen(builder, *slot, element.type);
    const bool narrows = isHalf && element.resultType.isReal();
    const Slot result = builder.emit(
        {run, zeroSlot, a, b, c, element.type.bits, narrows ? doubleType.bits : element.resultType.bits});
    if (!narrows)
        return result;
    const Slot narrowed = narrow(builder, result, element.resultType);
    if (element.intrinsic != id::amdgcn_fract)
        return narrowed;
    // Rounding must not bring a fraction up to 1.
    return builder.emit({.run = lanewise([](In x) { return x.a - (x.a == x.b); }),
                         .a = narrowed,
                         .b = builder.constant(fromDouble(1, element.resultType)),
                         .resultBits = 16});
}

} // namespace

std::optional<Slot> lowerReal(Builder& builder, const Element& element) {
    if (const std::optional<Slot> converted = lowerConversion(builder, element))
        return converted;
    bool isApproximate = false;
    const std::optional<Slot> result =
        element.type.isReal() ? lowerArithmetic(builder, element, isApproximate) : std::nullopt;
    if (!result)
        return std::nullopt;
    const auto* real = llvm::dyn_cast<llvm::FPMathOperator>(&element.source);
    const llvm::FastMathFlags flags = real ? real->getFastMathFlags() : llvm::FastMathFlags();
    ruleOut(builder, element, *result, flags);
    builder.linker.executable.mayReassociate |= flags.allowReassoc();
    if (isApproximate || flags.any() || (real && real->getFPAccuracy() > 0))
        builder.loosen(*result, hashOf(element.opcode, element.intrinsic, element.type.bits));
    return result;
}

} // namespace lanescope::wave
