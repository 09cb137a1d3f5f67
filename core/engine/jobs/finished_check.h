// Checks assembly and binaries, which have no steps of their own to be compared.
#pragma once

#include "core/engine/binary/finished_code.h"
#include "core/engine/jobs/wave_jobs.h"

namespace lanescope {

/// Only missing waits can be found in one piece of code.
std::unique_ptr<StepListener> createFinishedCheck(const WaveJob& job, binary::FinishedCode& code);
/// Compares `patched` with the input, which is `baseline` or, if that is null, IR.
std::unique_ptr<StepListener> createFinishedComparison(const WaveJob& job, binary::FinishedCode* baseline,
                                                       binary::FinishedCode& patched);

} // namespace lanescope
