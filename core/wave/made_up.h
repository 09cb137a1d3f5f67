// The values that a seed stands for.
#pragma once

#include "core/wave/executable.h"

namespace lanescope::wave {

/// Well mixed in all its bits.
Word randomWord(Word seed, Word index);
/// A plausible real number for the seed: mostly between 0 and 1, and now and then exactly 0 or 1.
double randomReal(Word seed, Word index);
/// A small whole number.
Word randomInteger(Word seed, Word index);

} // namespace lanescope::wave
