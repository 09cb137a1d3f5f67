// The meaning of the operations on floats that both IR and machine code have, and C++ lacks.
#pragma once

#include "core/engine/exec/scalar.h"

#include <numbers>

namespace lanescope::exec {

template <typename Real>
using BitsOf = std::conditional_t<sizeof(Real) == 4, std::uint32_t, Word>;

/// Which NaN comes out is not specified, so it is always the same one.
template <typename Result>
Word toWord(Result result) {
    if constexpr (std::is_floating_point_v<Result>)
        return std::bit_cast<BitsOf<Result>>(std::isnan(result) ? std::numeric_limits<Result>::quiet_NaN()
                                                                : result);
    else
        return result;
}

/// A predicate of `fcmp` is a set of these four outcomes.
template <typename Real>
unsigned relation(Real a, Real b) {
    return (a == b) | (a > b) << 1 | (a < b) << 2 | std::isunordered(a, b) << 3;
}

template <typename Real>
Real median(Real a, Real b, Real c) {
    if (std::isunordered(a, b) || std::isnan(c))
        return lesser(lesser(a, b), c);
    return greater(lesser(a, b), lesser(greater(a, b), c));
}

/// As `std::frexp`, which is slow.
template <typename Real>
std::pair<Real, int> split(Real real) {
    using Limits = std::numeric_limits<Real>;
    constexpr int digits = Limits::digits - 1;
    constexpr BitsOf<Real> exponentMask = 2 * Limits::max_exponent - 1;
    const bool isTiny = std::abs(real) < Limits::min();
    const auto bits = std::bit_cast<BitsOf<Real>>(isTiny ? real * Real(0x1p64) : real);
    const auto exponent = static_cast<int>(bits >> digits & exponentMask);
    if (real == 0 || exponent == exponentMask)
        return {real, 0};
    const BitsOf<Real> ofHalf = Limits::max_exponent - 2;
    return {std::bit_cast<Real>((bits & ~(exponentMask << digits)) | ofHalf << digits),
            exponent - static_cast<int>(ofHalf) - (isTiny ? 64 : 0)};
}

/// As `std::ldexp`, in a form that becomes vector code.
inline float scaled(float real, std::int64_t power) {
    const Word exponent = 1023 + std::clamp<std::int64_t>(power, -400, 400);
    return static_cast<float>(real * std::bit_cast<double>(exponent << 52));
}

/// Always below 1.
template <typename Real>
Real fractionOf(Real real) {
    const Real fraction = real - std::floor(real);
    return fraction >= 1 ? std::nextafter(fraction, Real{0}) : fraction;
}

/// The argument counts whole turns. Those of the axes give exact results.
inline double sineOfTurns(double turns) {
    const double part = std::remainder(turns, 1);
    return std::abs(part) == 0.5 ? 0 : std::sin(2 * std::numbers::pi * part);
}

inline double cosineOfTurns(double turns) {
    return sineOfTurns(std::remainder(turns, 1) + 0.25);
}

} // namespace lanescope::exec
