// A HIP program with which someone who has a GPU can confirm a finding.
#pragma once

#include "core/model/wave.h"

#include <QString>

namespace lanescope {

/// `reference` is a run of the kernel's IR that has its `host` launch. The program launches the kernel of the
/// code object that it is given, and exits with 1 if a buffer is not as the reference left it.
QString hostProgramFor(const std::string& kernel, const WaveRun& reference);

} // namespace lanescope
