// Scalars as words, numbers and text.
#pragma once

#include "core/model/wave.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/SmallVector.h>

#include <bit>
#include <cmath>

namespace lanescope::exec {

using Word = std::uint64_t;

constexpr Word maskOfWidth(int bits) {
    return firstLanes(bits);
}
constexpr std::int64_t signedOf(Word word, int bits) {
    return static_cast<std::int64_t>(word << (64 - bits)) >> (64 - bits);
}

/// AMDGPU's address spaces.
enum Space : std::uint8_t {
    Flat = 0,
    Global = 1,
    Gds = 2,
    Local = 3,
    Constant = 4,
    Private = 5,
    Constant32 = 6,
    BufferPointer = 7,
    BufferResource = 8,
};

/// One scalar of a type. An integer of more than 64 bits is several, the least significant first.
struct Scalar {
    enum class Kind : std::uint8_t { Integer, Ieee, BFloat, Pointer };
    Kind kind = Kind::Integer;
    std::uint8_t bits = 0;
    std::uint16_t space = 0;
    std::uint32_t offset = 0; ///< In memory.

    bool isReal() const { return kind == Kind::Ieee || kind == Kind::BFloat; }
    bool isPointer() const { return kind == Kind::Pointer; }
    int bytes() const { return (bits + 7) / 8; }
    bool isLike(Scalar other) const { return kind == other.kind && bits == other.bits; }
};
using Scalars = llvm::SmallVector<Scalar, 4>;

constexpr Scalar int32Type{Scalar::Kind::Integer, 32};
constexpr Scalar halfType{Scalar::Kind::Ieee, 16};
constexpr Scalar bfloatType{Scalar::Kind::BFloat, 16};
constexpr Scalar floatType{Scalar::Kind::Ieee, 32};
constexpr Scalar doubleType{Scalar::Kind::Ieee, 64};

const llvm::fltSemantics& semanticsOf(Scalar type);

constexpr int fractionBits(Scalar type) {
    if (type.bits == 16)
        return type.kind == Scalar::Kind::BFloat ? 7 : 10;
    return type.bits == 32 ? 23 : 52;
}
constexpr Word signBit(int bits) {
    return laneBit(bits - 1);
}
constexpr Word magnitudeOf(Word word, int bits) {
    return word & (signBit(bits) - 1);
}
constexpr Word infinityOf(Scalar type) {
    return (signBit(type.bits) - 1) & ~maskOfWidth(fractionBits(type));
}
/// The NaN that arithmetic gives here. On a machine it may give any.
constexpr Word arithmeticNan(Scalar type) {
    return infinityOf(type) | laneBit(fractionBits(type) - 1);
}
inline bool isNan(Word word, Scalar type) {
    return type.isReal() && magnitudeOf(word, type.bits) > infinityOf(type);
}
constexpr bool isDenormal(Word word, Scalar type) {
    return magnitudeOf(word, type.bits) - 1 < maskOfWidth(fractionBits(type));
}
constexpr Word flushed(Word word, Scalar type) {
    return isDenormal(word, type) ? word & signBit(type.bits) : word;
}
/// One of `llvm::FPClassTest`.
unsigned classOf(Word word, Scalar type);

/// Numbers the floats of a width in rising order, with -0 just below 0.
constexpr std::int64_t rankOf(Word word, int bits) {
    const auto magnitude = static_cast<std::int64_t>(magnitudeOf(word, bits));
    return (word & signBit(bits)) != 0 ? ~magnitude : magnitude;
}
constexpr Word withRank(std::int64_t rank, int bits) {
    return rank < 0 ? ~rank | signBit(bits) : rank;
}

double toDouble(Word word, Scalar type);
Word fromDouble(double real, Scalar type);

/// Both leave out a NaN, and take -0 for less than 0.
template <typename Real>
Real lesser(Real a, Real b) {
    return std::isnan(a) || b < a || (a == b && std::signbit(b)) ? b : a;
}
template <typename Real>
Real greater(Real a, Real b) {
    return -lesser(-a, -b);
}

LaneValues::Kind kindOf(Scalar type);
/// The word as `LaneValues` holds it.
Word shownWord(Word word, Scalar type);
std::string format(Word word, Scalar type, bool isPoison = false);

} // namespace lanescope::exec
