// Finds the machine pass to blame, once the assembly has shown that there is one.
#pragma once

#include "core/engine/check/machine_check.h"
#include "core/engine/jobs/wave_jobs.h"

#include <map>

namespace lanescope {

/// Has another engine compile the functions again and keep their steps, and sends their final verdicts.
void blameInAnotherRun(const WaveJob& job, std::map<FunctionId, Verdict> verdicts,
                       std::vector<std::string> keys);

} // namespace lanescope
