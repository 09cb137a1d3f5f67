// Unlike poison, `undef` does no harm where its bits are masked away, as SROA has them.
#pragma once

#include "core/wave/wave.h"

namespace lanescope::check {

/// A run that `expected` allows, if that is so with each bit of `undef` set and with it clear, and no
/// comparison sees such a bit. Without `expected`, the runs have to agree with each other.
std::optional<wave::Outcome> runWhateverUndefIs(const wave::Executable& executable,
                                                const wave::Launch& launch, wave::Word budget,
                                                wave::Outcome* expected);

constexpr wave::Word someUndef = 0x5b5b5b5b5b5b5b5b;

} // namespace lanescope::check
