#include "core/engine/exec/float_helpers.h"

namespace lanescope::exec {
namespace {

constexpr int piBits = 1280;

int scalingFor(Scalar type) {
    return type.bits == 64 ? 128 : 64;
}

/// As it is stored, with its bias.
int exponentField(double real, Scalar type) {
    return static_cast<int>(magnitudeOf(fromDouble(real, type), type.bits) >> fractionBits(type));
}

/// Times 2^piBits, by Machin's formula: π/4 = 4 arctan(1/5) - arctan(1/239).
llvm::APInt computeTwoOverPi() {
    constexpr int precision = piBits + 64;
    constexpr int width = 2 * precision + 64;
    const auto arctangentOfInverse = [](Word number) {
        llvm::APInt sum(width, 0);
        llvm::APInt power = llvm::APInt::getOneBitSet(width, precision).udiv(number);
        for (Word odd = 1; !power.isZero(); odd += 2, power = power.udiv(number * number))
            sum += odd % 4 == 1 ? power.udiv(odd) : -power.udiv(odd);
        return sum;
    };
    const llvm::APInt halfPi = 8 * arctangentOfInverse(5) - 2 * arctangentOfInverse(239);
    return llvm::APInt::getOneBitSet(width, precision + piBits).udiv(halfPi);
}

} // namespace

ScaledOperand scaleForDivision(double numerator, double denominator, bool wantsNumerator, Scalar type) {
    const auto scaled = [&](int ofNumerator, int ofDenominator) {
        return ScaledOperand{std::ldexp(wantsNumerator ? numerator : denominator,
                                        scalingFor(type) * (wantsNumerator ? ofNumerator : ofDenominator)),
                             ofNumerator != ofDenominator};
    };
    const auto isTiny = [&](long double real) {
        return std::abs(real) < toDouble(laneBit(fractionBits(type)), type);
    };
    if (numerator == 0 || denominator == 0)
        return {NAN, false};
    if (exponentField(numerator, type) - exponentField(denominator, type) >= (type.bits == 64 ? 768 : 96))
        return scaled(0, 1);
    if (isTiny(denominator))
        return scaled(1, 1);
    const bool quotientIsTiny = isTiny(static_cast<long double>(numerator) / denominator);
    if (isTiny(1.0L / denominator))
        return scaled(quotientIsTiny ? 0 : -1, -1);
    if (quotientIsTiny)
        return scaled(1, 0);
    return exponentField(numerator, type) <= fractionBits(type) + 1 ? scaled(1, 1) : scaled(0, 0);
}

Word finishDivision(double a, double b, double c, bool quotientIsScaled, Scalar type) {
    const auto exact = [](double real) {
        llvm::APFloat wide(real);
        bool losesInfo = false;
        wide.convert(llvm::APFloat::IEEEquad(), llvm::APFloat::rmNearestTiesToEven, &losesInfo);
        return wide;
    };
    llvm::APFloat result = exact(a);
    // Rounded to odd, as rounding to nearest twice would turn what is just above a tie into one.
    if (result.fusedMultiplyAdd(exact(b), exact(c), llvm::APFloat::rmTowardZero) == llvm::APFloat::opInexact)
        result = llvm::APFloat(result.getSemantics(), result.bitcastToAPInt() | 1);
    // A quotient that was scaled down is still large.
    if (quotientIsScaled)
        result = scalbn(result, std::abs(c) >= 1 ? scalingFor(type) : -scalingFor(type),
                        llvm::APFloat::rmNearestTiesToEven);
    bool losesInfo = false;
    result.convert(semanticsOf(type), llvm::APFloat::rmNearestTiesToEven, &losesInfo);
    return result.isNaN() ? arithmeticNan(type) : result.bitcastToAPInt().getZExtValue();
}

double fixUpDivision(double quotient, double denominator, double numerator) {
    if (!std::isfinite(numerator) || !std::isfinite(denominator) || numerator == 0 || denominator == 0)
        return numerator / denominator;
    const double extreme = std::abs(numerator) > std::abs(denominator) ? INFINITY : 0;
    return std::copysign(std::isnan(quotient) ? extreme : quotient,
                         std::signbit(numerator) != std::signbit(denominator) ? -1 : 1);
}

double segmentOfTwoOverPi(double argument, Word segment) {
    constexpr int digits = 53;
    static const llvm::APInt twoOverPi = computeTwoOverPi();
    const int exponent = exponentField(argument, doubleType);
    const int skipped = static_cast<int>(segment % 32) * digits + std::max(exponent - 1077, 0);
    if (skipped + digits > piBits)
        return 0;
    return std::ldexp(
        static_cast<double>(twoOverPi.extractBitsAsZExtValue(digits, piBits - skipped - digits)),
        -digits - skipped + (exponent >= 1968 ? 128 : 0));
}

CubePoint projectOnCube(double x, double y, double z) {
    if (std::abs(z) >= std::abs(x) && std::abs(z) >= std::abs(y))
        return z < 0 ? CubePoint{5, -x, -y, 2 * z} : CubePoint{4, x, -y, 2 * z};
    if (std::abs(y) >= std::abs(x))
        return y < 0 ? CubePoint{3, x, -z, 2 * y} : CubePoint{2, x, z, 2 * y};
    return x < 0 ? CubePoint{1, z, -y, 2 * x} : CubePoint{0, -z, -y, 2 * x};
}

} // namespace lanescope::exec
