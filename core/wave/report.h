// Runs a wave for someone to watch.
#pragma once

#include "core/wave/launch.h"

namespace lanescope::wave {

constexpr Word watchedBudget = 20'000'000;

WaveRun runAndReport(const Executable& executable, const Launch& launch, std::optional<Word> undef);

} // namespace lanescope::wave
