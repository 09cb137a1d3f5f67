#include "core/engine/exec/random_values.h"

#include "core/engine/exec/host_vectors.h"

namespace lanescope::exec {
namespace {

double powerOfTwo(int exponent) {
    return std::bit_cast<double>(static_cast<Word>(1023 + exponent) << 52);
}

[[gnu::always_inline]] inline double randomReal(Word random, Spread spread) {
    const double unit = static_cast<double>(static_cast<int>(random >> 54)) / 1024;
    switch (spread) {
    case Spread::Medium: return 3 * unit - 1;
    case Spread::Flags: return random % 8 < 2 ? static_cast<double>(random % 2) : unit;
    case Spread::Wide: return (unit - 0.25) * powerOfTwo(static_cast<int>(random % 16) - 8);
    case Spread::Signed: return 256 * unit - 128;
    case Spread::Few: return std::array{0.0, 0.5, 1.0, 0.25}[random % 4];
    case Spread::Extreme: return (unit - 0.25) * powerOfTwo(static_cast<int>(random % 64) - 24);
    case Spread::NearZero: return (unit - 0.25) * powerOfTwo(-5 - static_cast<int>(random % 16));
    default: return unit;
    }
}

[[gnu::always_inline]] inline Word randomInteger(Word random, Spread spread) {
    switch (spread) {
    case Spread::Medium: return random % 64;
    case Spread::Flags: return random % 2;
    case Spread::Wide: return random % 256;
    case Spread::Signed: return random % 256 - 128;
    case Spread::Few: return random % 4;
    case Spread::Extreme: return random;
    case Spread::NearZero: return random % 8 == 0 ? random >> 60 : 0;
    default: return random % 8;
    }
}

template <Spread Kind>
struct FillDwords {
    [[gnu::always_inline]] static void run(std::uint32_t* dwords, Word count, Word seed, Word key,
                                           bool areFloats) {
        for (Word index = 0; areFloats && index < count; ++index)
            dwords[index] = std::bit_cast<std::uint32_t>(
                static_cast<float>(randomReal(randomWord(seed, key + 4 * index), Kind)));
        for (Word index = 0; !areFloats && index < count; ++index)
            dwords[index] = randomInteger(randomWord(seed, key + 4 * index), Kind);
    }
};

bool isBoundary(Word random) {
    return (random >> 8) % 8 == 0;
}

} // namespace

void fillRandomDwords(llvm::MutableArrayRef<std::uint32_t> dwords, Word seed, Word firstKey, bool areFloats,
                      Spread spread) {
    static const auto fills = []<int... Kinds>(std::integer_sequence<int, Kinds...>) {
        return std::array{forHost<FillDwords<static_cast<Spread>(Kinds)>>()...};
    }(std::make_integer_sequence<int, spreadCount>());
    fills[static_cast<int>(spread)](dwords.data(), dwords.size(), seed, firstKey, areFloats);
    for (std::size_t index = 0; spread == Spread::Special && index < dwords.size(); ++index)
        if (const Word random = randomWord(seed, firstKey + 4 * index); isBoundary(random))
            dwords[index] = randomValue(random, areFloats ? floatType : int32Type, spread);
}

Spread spreadFor(Word seed, Word subject) {
    if (seed < plainSeeds)
        return static_cast<Spread>(seed);
    if (seed == specialSeed)
        return Spread::Special;
    // Half of the seeds treat all subjects alike, as real data is alike. Most real floats lie from 0 to 1.
    const Word random = randomWord(seed, seed % 2 == 0 ? subject : 0);
    return random >> 62 == 0 ? Spread::Small : static_cast<Spread>(random % spreadCount);
}

Word randomValue(Word random, Scalar type, Spread spread) {
    if (spread == Spread::Special && isBoundary(random))
        return boundaryValue(static_cast<int>((random >> 16) % boundaryCount), type);
    return type.isReal() ? fromDouble(randomReal(random, spread), type)
                         : randomInteger(random, spread) & maskOfWidth(type.bits);
}

Word boundaryValue(int index, Scalar type) {
    const Word sign = signBit(type.bits);
    if (!type.isReal()) {
        const Word halfSign = signBit((type.bits + 1) / 2);
        return std::array<Word, boundaryCount>{~Word{0},  sign,         sign - 1, 0,       1,      -Word{7},
                                               -halfSign, 2 * halfSign, sign + 1, 1 << 23, 1 << 24}[index] &
               maskOfWidth(type.bits);
    }
    const Word infinity = infinityOf(type);
    const Word leastNormal = laneBit(fractionBits(type));
    // The payload tells an input's NaN, whose bits are kept, from that of arithmetic.
    return std::array<Word, boundaryCount>{sign,
                                           arithmeticNan(type) | 1,
                                           infinity,
                                           sign | infinity,
                                           leastNormal / 4,
                                           0,
                                           fromDouble(-1, type),
                                           infinity - 1,
                                           sign | 1,
                                           leastNormal,
                                           fromDouble(1, type)}[index];
}

} // namespace lanescope::exec
