// Arithmetic on floats, with the relaxations that each operation has.
#include "core/engine/exec/ir/annotations.h"
#include "core/engine/exec/ir/reals.h"
#include "core/engine/llvm/newer_intrinsics.h"
#include "core/model/hash.h"

#include <llvm/IR/Operator.h>

namespace lanescope::exec::ir {
namespace {

using llvm::Instruction;
namespace id = llvm::Intrinsic;
using Error = Tolerance::Error;

/// What OpenCL allows its half_ functions; `afn` itself sets no bound.
constexpr float looseUlps = 8192;

struct RealOperation {
    Handler run;
    Bounding bounding = Bounding::Monotone;
    float ulps = 0; ///< For one that no standard fixes to the last bit.
    Error error = Error::Relative;
    bool flushesFloats = false; ///< The instruction has no denormals of 32 bits, whatever the mode.
};

Handler scaleByPowerOfTwo(RealHandlers make) {
    if (!make.isFloat)
        return make.slow([](auto x) { return std::ldexp(x.a, static_cast<int>(x.raw.b)); });
    return lanewise([](In x) { return toWord(scaled(Reals<float>(x).a, static_cast<std::int64_t>(x.b))); });
}

RealOperation ofOpcode(unsigned opcode, RealHandlers make) {
    switch (opcode) {
    case Instruction::FAdd: return {.run = make([](auto x) { return x.a + x.b; }), .error = Error::OfSum};
    case Instruction::FSub: return {.run = make([](auto x) { return x.a - x.b; }), .error = Error::OfSum};
    case Instruction::FMul: return {make([](auto x) { return x.a * x.b; })};
    case Instruction::FDiv: return {make([](auto x) { return x.a / x.b; }), Bounding::Divisor};
    case Instruction::FRem: return {make.slow([](auto x) { return std::fmod(x.a, x.b); }), Bounding::None};
    case Instruction::FCmp:
        return {make([](auto x) { return (relation(x.a, x.b) & x.raw.c) != 0; }), Bounding::Comparison};
    default: return {};
    }
}

RealOperation ofExactIntrinsic(const Element& element, RealHandlers make) {
    switch (element.intrinsic) {
    case id::amdgcn_fcmp: return ofOpcode(Instruction::FCmp, make);
    case id::fma:
    case id::fmuladd:
        return {.run = make([](auto x) { return std::fma(x.a, x.b, x.c); }), .error = Error::OfProductAndSum};
    case id::amdgcn_fmul_legacy:
        return {make([](auto x) { return x.a == 0 || x.b == 0 ? 0 : x.a * x.b; }), Bounding::BesideZero};
    case id::amdgcn_fma_legacy:
        return {.run = make([](auto x) { return x.a == 0 || x.b == 0 ? 0 + x.c : std::fma(x.a, x.b, x.c); }),
                .bounding = Bounding::BesideZero,
                .error = Error::OfProductAndSum};
    case id::sqrt: return {make([](auto x) { return std::sqrt(x.a); })};
    case id::floor: return {make([](auto x) { return std::floor(x.a); })};
    case id::ceil: return {make([](auto x) { return std::ceil(x.a); })};
    case id::trunc: return {make([](auto x) { return std::trunc(x.a); })};
    case id::round: return {make.slow([](auto x) { return std::round(x.a); })};
    case id::rint:
    case id::nearbyint:
    case id::roundeven: return {make([](auto x) { return std::rint(x.a); })};
    case id::canonicalize: return {make([](auto x) { return x.a; })};
    case id::minnum:
    case id::minimumnum: return {make([](auto x) { return lesser(x.a, x.b); })};
    case id::maxnum:
    case id::maximumnum: return {make([](auto x) { return greater(x.a, x.b); })};
    case id::minimum:
        return {make([](auto x) { return std::isunordered(x.a, x.b) ? x.a + x.b : lesser(x.a, x.b); })};
    case id::maximum:
        return {make([](auto x) { return std::isunordered(x.a, x.b) ? x.a + x.b : greater(x.a, x.b); })};
    case id::ldexp: return {scaleByPowerOfTwo(make)};
    case id::amdgcn_fmed3: return {make([](auto x) { return median(x.a, x.b, x.c); })};
    case id::amdgcn_fract: return {make.slow([](auto x) { return fractionOf(x.a); }), Bounding::Sawtooth};
    case id::modf:
        if (element.field == 1)
            return {make([](auto x) { return std::trunc(x.a); })};
        return {make.slow([](auto x) { return std::modf(x.a, &x.b); }), Bounding::Sawtooth};
    case id::frexp:
    case id::amdgcn_frexp_mant:
    case id::amdgcn_frexp_exp:
        if (element.resultType.isReal())
            return {make([](auto x) { return split(x.a).first; }), Bounding::Sawtooth};
        return {make([](auto x) { return split(x.a).second; }), Bounding::Exponent};
    default: return {};
    }
}

template <typename Real>
Real clampedToFinite(Real real) {
    return std::isinf(real) ? std::copysign(std::numeric_limits<Real>::max(), real) : real;
}

RealOperation ofHardwareApproximation(id::ID intrinsic, RealHandlers make) {
    const auto hardware = [](Handler run, Bounding bounding, Error error = Error::Relative, float ulps = 1) {
        return RealOperation{run, bounding, ulps, error, /*flushesFloats=*/true};
    };
    switch (intrinsic) {
    case id::amdgcn_fmad_ftz:
        return hardware(make([](auto x) { return x.a * x.b + x.c; }), Bounding::Monotone,
                        Error::OfProductAndSum);
    case id::amdgcn_fdiv_fast:
        return hardware(make([](auto x) { return x.a / x.b; }), Bounding::Divisor, Error::Relative, 2.5);
    case id::amdgcn_rcp: return hardware(make([](auto x) { return 1 / x.a; }), Bounding::BesideZero);
    case id::amdgcn_rcp_legacy:
        return hardware(make([](auto x) { return x.a == 0 ? 0 : 1 / x.a; }), Bounding::BesideZero);
    case id::amdgcn_sqrt: return hardware(make([](auto x) { return std::sqrt(x.a); }), Bounding::Monotone);
    case id::amdgcn_rsq:
        return hardware(make([](auto x) { return 1 / std::sqrt(x.a); }), Bounding::BesideZero);
    case id::amdgcn_rsq_legacy:
        return hardware(make([](auto x) { return x.a == 0 ? 0 : 1 / std::sqrt(x.a); }), Bounding::BesideZero);
    case id::amdgcn_rsq_clamp:
        return hardware(make.slow([](auto x) { return clampedToFinite(1 / std::sqrt(x.a)); }),
                        Bounding::BesideZero);
    case id::amdgcn_exp2:
        return hardware(make.slow([](auto x) { return std::exp2(x.a); }), Bounding::Monotone);
    case id::amdgcn_log:
        return hardware(make.slow([](auto x) { return std::log2(x.a); }), Bounding::Monotone);
    case id::amdgcn_log_clamp:
        return hardware(make.slow([](auto x) { return clampedToFinite(std::log2(x.a)); }),
                        Bounding::Monotone);
    case id::amdgcn_sin:
        return {make.slow([](auto x) { return static_cast<decltype(x.a)>(sineOfTurns(x.a)); }),
                Bounding::Periodic, 4, Error::Absolute};
    case id::amdgcn_cos:
        return {make.slow([](auto x) { return static_cast<decltype(x.a)>(cosineOfTurns(x.a)); }),
                Bounding::Periodic, 4, Error::Absolute};
    default: return {};
    }
}

RealOperation ofLibraryFunction(const Element& element, RealHandlers make) {
    const auto library = [](Handler run, Bounding bounding = Bounding::Monotone, float ulps = 4) {
        return RealOperation{run, bounding, ulps};
    };
    const bool isSine =
        element.intrinsic == id::sin || (element.intrinsic == id::sincos && element.field == 0);
    switch (element.intrinsic) {
    case id::exp: return library(make.slow([](auto x) { return std::exp(x.a); }));
    case id::exp2: return library(make.slow([](auto x) { return std::exp2(x.a); }));
    case id::exp10: return library(make.slow([](auto x) { return std::pow(decltype(x.a){10}, x.a); }));
    case id::log: return library(make.slow([](auto x) { return std::log(x.a); }));
    case id::log2: return library(make.slow([](auto x) { return std::log2(x.a); }));
    case id::log10: return library(make.slow([](auto x) { return std::log10(x.a); }));
    case id::pow:
        return library(make.slow([](auto x) { return std::pow(x.a, x.b); }), Bounding::BesideZero, 16);
    case id::powi:
        return library(make.slow([](auto x) {
            return std::pow(x.a, static_cast<decltype(x.a)>(static_cast<int>(x.raw.b)));
        }),
                       Bounding::BesideZero, 64);
    case id::sin:
    case id::cos:
    case id::sincos:
        // AMDGPU turns the argument into turns with one multiplication, so the error grows with it.
        return {isSine ? make.slow([](auto x) { return std::sin(x.a); })
                       : make.slow([](auto x) { return std::cos(x.a); }),
                Bounding::Periodic, 4, Error::Absolute};
    case id::tan: return library(make.slow([](auto x) { return std::tan(x.a); }), Bounding::Sawtooth);
    case id::asin: return library(make.slow([](auto x) { return std::asin(x.a); }));
    case id::acos: return library(make.slow([](auto x) { return std::acos(x.a); }));
    case id::atan: return library(make.slow([](auto x) { return std::atan(x.a); }));
    case id::atan2:
        return library(make.slow([](auto x) { return std::atan2(x.a, x.b); }), Bounding::BesideZero);
    case id::sinh: return library(make.slow([](auto x) { return std::sinh(x.a); }));
    case id::cosh: return library(make.slow([](auto x) { return std::cosh(x.a); }), Bounding::BesideZero);
    case id::tanh:
    case id::amdgcn_tanh: return library(make.slow([](auto x) { return std::tanh(x.a); }));
    default: return ofHardwareApproximation(element.intrinsic, make);
    }
}

/// These look at the bits, and so leave a NaN and a denormal as they are.
RealOperation ofBits(const Element& element) {
    if (element.opcode == Instruction::FNeg)
        return {lanewise([](In x) { return x.a ^ signBit(x.bits); })};
    switch (element.intrinsic) {
    case id::fabs: return {lanewise([](In x) { return magnitudeOf(x.a, x.bits); }), Bounding::Magnitude};
    case id::copysign:
        return {lanewise([](In x) { return x.a ^ ((x.a ^ x.b) & signBit(x.bits)); }), Bounding::BesideZero};
    case id::is_fpclass:
    case id::amdgcn_class:
        return {
            laneByLane([](In x) {
                return (classOf(x.a, {static_cast<Scalar::Kind>(x.c), static_cast<std::uint8_t>(x.bits)}) &
                        x.b) != 0;
            }),
            Bounding::Exponent};
    default: return {};
    }
}

Tolerance toleranceOf(Builder& builder, const Element& element, const RealOperation& operation) {
    if (!element.resultType.isReal())
        return {};
    const auto* real = llvm::dyn_cast<llvm::FPMathOperator>(&element.source);
    const llvm::FastMathFlags flags = real ? real->getFastMathFlags() : llvm::FastMathFlags();
    const bool divides = element.opcode == Instruction::FDiv;
    const bool isLoose =
        flags.approxFunc() && (divides || operation.ulps > 0 || element.intrinsic == id::sqrt);
    Tolerance tolerance{
        .ulps = std::max({operation.ulps, real ? real->getFPAccuracy() : 0,
                          divides && flags.allowReciprocal() ? 2.5F : 0, isLoose ? looseUlps : 0}),
        .fractionBits = static_cast<std::uint8_t>(fractionBits(element.type)),
        .error = operation.error,
        .mayFlush = isLoose || operation.flushesFloats || (divides && flags.allowReciprocal())};
    if (isLoose &&
        llvm::is_contained<id::ID>({id::sin, id::cos, id::log, id::log2, id::log10}, element.intrinsic))
        tolerance.error = Error::Absolute;
    const auto allow = [&](Relaxation relaxation, bool isAllowed) {
        if (!isAllowed)
            return;
        tolerance.relaxations |= 1 << relaxation;
        builder.noteRelaxation(relaxation, hashOf(element.opcode, element.intrinsic, element.type.bits));
    };
    allow(divides ? Division : Approximation, tolerance.ulps > 0);
    allow(Contraction, element.intrinsic == id::fmuladd ||
                           (flags.allowContract() &&
                            (element.opcode == Instruction::FMul || divides ||
                             operation.error != Error::Relative || element.intrinsic == id::sqrt)));
    allow(Reassociation, flags.allowReassoc() && !ofBits(element).run);
    allow(SignOfZero, flags.noSignedZeros());
    return tolerance.relaxations == 0 ? Tolerance() : tolerance;
}

/// The hardware has no division, so a product with the reciprocal is the likeliest of the allowed results.
void runLooseDivision(Wave& wave, const Op& op) {
    static const Formula byReciprocal =
        lanewise([](In x) {
            const Reals<float> real(x);
            const auto [a, aExponent] = split(real.a);
            const auto [b, bExponent] = split(real.b);
            const Word exponent = 1023 + aExponent - bExponent;
            return toWord(static_cast<float>(a * (1 / b) * std::bit_cast<double>(exponent << 52)));
        }).formula;
    (wave.rules().dividesByReciprocal ? byReciprocal : op.run.formula)(
        wave[op.result], wave[op.a], wave[op.b], wave[op.c], wave.exec, 32, 32);
    wave.define(op.result, wave.taint(op.a) | wave.taint(op.b));
}

Slot lowerArithmetic(Builder& builder, const Element& element, RealOperation operation) {
    const Instruction& source = element.source;
    const Scalar type = element.type;
    const bool isHalf = type.bits == 16;
    const bool alwaysFlushes =
        (operation.flushesFloats && type.bits == 32) ||
        (element.intrinsic == id::canonicalize && builder.denormalMode(source, type).inputsAreZero());
    const bool takesInteger = element.intrinsic == id::ldexp || element.intrinsic == id::powi;
    const bool compares = operation.bounding == Bounding::Comparison;
    auto [a, b, c] = element.operands;
    for (const auto& [slot, isReal] : {std::pair(&a, true), {&b, !takesInteger}, {&c, !compares}}) {
        if (!isReal || *slot == zeroSlot)
            continue;
        *slot = alwaysFlushes ? flush(builder, *slot, type) : flushOperand(builder, source, *slot, type);
        *slot = isHalf ? convertReal(builder, *slot, type, doubleType) : *slot;
    }
    if (const auto* comparison = llvm::dyn_cast<llvm::FCmpInst>(&source))
        c = builder.constant(comparison->getPredicate());
    if (takesInteger)
        b = builder.emit(
            {.run = lanewise([](In x) { return std::clamp<std::int64_t>(x.sa(), INT32_MIN, INT32_MAX); }),
             .a = b,
             .bits = builder.typesOf(source.getOperand(1)).front().bits,
             .resultBits = 64});
    const Tolerance tolerance = toleranceOf(builder, element, operation);
    if (element.opcode == Instruction::FDiv && type.bits == 32 && !source.hasApproxFunc() &&
        llvm::cast<llvm::FPMathOperator>(source).getFPAccuracy() >= 2.5)
        operation.run.function = runLooseDivision;
    const Scalar computed = isHalf ? doubleType : type;
    const bool givesReal = element.resultType.isReal();
    Slot result = builder.emit({operation.run, zeroSlot, a, b, c, computed.bits,
                                givesReal ? computed.bits : element.resultType.bits, operation.bounding,
                                false, none, tolerance});
    if (!givesReal)
        return result;
    result = convertReal(builder, result, computed, type);
    if (isHalf && element.intrinsic == id::amdgcn_fract) // rounding must not bring a fraction up to 1
        result = builder.emit({.run = lanewise([](In x) { return x.a - (x.a == x.b); }),
                               .a = result,
                               .b = builder.constant(fromDouble(1, type)),
                               .resultBits = 16});
    return alwaysFlushes ? flush(builder, result, type) : flushResult(builder, source, result, type);
}

Slot lowerOnBits(Builder& builder, const Element& element, const RealOperation& operation) {
    const auto [a, b, c] = element.operands;
    const Slot result =
        builder.emit({operation.run, zeroSlot, a, b, builder.constant(static_cast<Word>(element.type.kind)),
                      element.type.bits, element.resultType.bits, operation.bounding, false, none,
                      toleranceOf(builder, element, operation)});
    if (element.intrinsic == id::copysign) // the sign of a NaN from arithmetic
        builder.append({.run = openWhere([](In x) { return magnitudeOf(x.a, x.bits) == x.b; }),
                        .result = result,
                        .a = b,
                        .b = builder.constant(arithmeticNan(element.type)),
                        .bits = element.type.bits,
                        .isOnlyInReference = true});
    return result;
}

} // namespace

std::optional<Slot> lowerReal(Builder& builder, const Element& element) {
    if (!element.type.isReal())
        return std::nullopt;
    const RealHandlers make{element.type.bits == 32};
    const RealOperation onBits = ofBits(element);
    RealOperation operation =
        element.intrinsic ? ofExactIntrinsic(element, make) : ofOpcode(element.opcode, make);
    if (!operation.run)
        operation = ofLibraryFunction(element, make);
    if (!onBits.run && !operation.run)
        return std::nullopt;
    const Slot result =
        onBits.run ? lowerOnBits(builder, element, onBits) : lowerArithmetic(builder, element, operation);

    const auto* real = llvm::dyn_cast<llvm::FPMathOperator>(&element.source);
    const unsigned classes = real ? classesRuledOutBy(real->getFastMathFlags()) : 0;
    for (const auto [slot, operand] : llvm::zip(element.operands, element.source.operand_values()))
        if (operand->getType()->isFPOrFPVectorTy())
            ruleOutClasses(builder, result, slot, element.type, classes);
    if (element.resultType.isReal())
        ruleOutClasses(builder, result, result, element.resultType, classes);
    return result;
}

} // namespace lanescope::exec::ir
