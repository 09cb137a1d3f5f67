#include "core/wave/made_up.h"

#include <array>
#include <cmath>

namespace lanescope::wave {

Word randomWord(Word seed, Word index) {
    Word word = (seed + 1) * 0x9e3779b97f4a7c15U + index * 0xd1342543de82ef95U;
    for (int round = 0; round < 2; ++round)
        word = (word ^ (word >> 32)) * 0xd6e8feb86659fd93U;
    return word ^ (word >> 32);
}

double randomReal(Word seed, Word index) {
    const Word word = randomWord(seed, index);
    const double unit = static_cast<double>(word >> 54) / 1024;
    switch (seed % 4) {
    case 1: return 3 * unit - 1;
    case 2: return word % 8 < 2 ? static_cast<double>(word % 2) : unit;
    case 3: return std::ldexp(unit - 0.25, static_cast<int>(word % 16) - 8);
    default: return unit;
    }
}

Word randomInteger(Word seed, Word index) {
    return randomWord(seed, index) % std::array{8, 64, 2, 256}[seed % 4];
}

} // namespace lanescope::wave
