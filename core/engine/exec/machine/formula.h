// What an operation makes of one lane's operands, compiled for a scalar and for a whole wave.
#pragma once

#include "core/engine/exec/host_vectors.h"
#include "core/engine/exec/lanes.h"
#include "core/engine/exec/real_arithmetic.h"

namespace lanescope::exec::machine {

/// One lane's operands, each extended with zeros.
struct In {
    Word a;
    Word b;
    Word c;
    Word d;
};

constexpr std::int64_t i16(Word word) {
    return static_cast<std::int16_t>(word);
}
constexpr std::int64_t i32(Word word) {
    return static_cast<std::int32_t>(word);
}
constexpr std::int64_t i64(Word word) {
    return static_cast<std::int64_t>(word);
}
inline double f16(Word word) {
    return toDouble(word, halfType);
}
constexpr float f32(Word word) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(word));
}
constexpr double f64(Word word) {
    return std::bit_cast<double>(word);
}
inline Word toHalf(double real) {
    return std::isnan(real) ? arithmeticNan(halfType) : fromDouble(real, halfType);
}

using Rows = std::array<const Word*, 4>;

struct Formula {
    explicit operator bool() const { return scalar != nullptr; }
    /// Changes only those lanes of the result, which may be one of the sources.
    void apply(Word* result, const Rows& sources, LaneMask lanes, Word mask) const {
        if (vector)
            return vector(result, sources, lanes, mask);
        const auto [a, b, c, d] = sources;
        forLanes(lanes, [&](int lane) { result[lane] = scalar(a[lane], b[lane], c[lane], d[lane]) & mask; });
    }

    Word (*scalar)(Word, Word, Word, Word) = nullptr;
    void (*vector)(Word* result, const Rows& sources, LaneMask lanes, Word mask) = nullptr;
};

template <typename Lane>
struct HalvesOfWave {
    [[gnu::always_inline]] static void run(Word* result, const Rows& sources, LaneMask lanes, Word mask) {
        constexpr Word count = maxLanes / 2;
        const auto [a, b, c, d] = sources;
        for (Word first = 0; lanes != 0; first += count, lanes >>= count) {
            std::array<Word, count> words;
            for (Word lane = 0; lane < count; ++lane)
                words[lane] =
                    toWord(Lane()(In{a[first + lane], b[first + lane], c[first + lane], d[first + lane]})) &
                    mask;
            for (Word lane = 0; lane < count; ++lane) {
                const Word isOn = -(lanes >> lane & 1);
                result[first + lane] = (words[lane] & isOn) | (result[first + lane] & ~isOn);
            }
        }
    }
};

/// For what is rare, slow or scalar.
template <typename Lane>
Formula laneByLane(Lane) {
    return {[](Word a, Word b, Word c, Word d) { return toWord(Lane()(In{a, b, c, d})); }};
}

/// Computes `Lane` with the host's vector instructions, and so for the lanes that are off too.
template <typename Lane>
Formula lanewise(Lane lane) {
    static const Formula formula{laneByLane(lane).scalar, forHost<HalvesOfWave<Lane>>()};
    return formula;
}

} // namespace lanescope::exec::machine
