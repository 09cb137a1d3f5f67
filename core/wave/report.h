// Runs a wave for someone to watch.
#pragma once

#include "core/wave/launch.h"

namespace lanescope::wave {

WaveRun runAndReport(const Executable& executable, const Launch& launch);

} // namespace lanescope::wave
