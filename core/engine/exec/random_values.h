// The values that a seed stands for.
#pragma once

#include "core/engine/exec/scalar.h"

#include <llvm/ADT/ArrayRef.h>

namespace lanescope::exec {

/// Well mixed in all its bits.
constexpr Word randomWord(Word seed, Word index) {
    Word word = (seed + 1) * 0x9e3779b97f4a7c15U + index * 0xd1342543de82ef95U;
    for (int round = 0; round < 2; ++round)
        word = (word ^ (word >> 32)) * 0xd6e8feb86659fd93U;
    return word ^ (word >> 32);
}

/// The kind of numbers in one buffer or argument. Each has a meaning for integers and one for floats.
enum class Spread : std::uint8_t {
    Small,    ///< Below 8; from 0 to 1.
    Medium,   ///< Below 64; from -1 to 2.
    Flags,    ///< 0 or 1; often exactly 0 or 1.
    Wide,     ///< Below 256; of many exponents.
    Signed,   ///< Within 128 of 0.
    Few,      ///< A handful of values, so that many are equal.
    Special,  ///< Small, with boundary values among them.
    Extreme,  ///< Any bits; very large and very small.
    NearZero, ///< Mostly 0; within 1/32 of 0.
};
constexpr int spreadCount = 9;

/// Seeds below this give every buffer the same plain spread, and the next has boundary values in all.
constexpr Word plainSeeds = 4;
constexpr Word specialSeed = plainSeeds;
Spread spreadFor(Word seed, Word subject);

/// A value of an integer or a float type, from the bits of `random`.
Word randomValue(Word random, Scalar type, Spread spread);

/// The same for dwords, each from `randomWord` of the seed and its own key. The keys go up by four.
void fillRandomDwords(llvm::MutableArrayRef<std::uint32_t> dwords, Word seed, Word firstKey, bool areFloats,
                      Spread spread);

constexpr int boundaryCount = 11;
/// For integers -1, the least, the greatest, 0 and so on; for floats -0, NaN, the infinities, a denormal.
Word boundaryValue(int index, Scalar type);

} // namespace lanescope::exec
