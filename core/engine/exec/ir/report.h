// Runs a launch for someone to watch.
#pragma once

#include "core/engine/exec/ir/executable.h"

namespace lanescope::exec::ir {

/// A run that is watched takes a launch to hang after this many operations.
Word watchedBudget(const Launch& launch);

WaveRun runAndReport(const Executable& executable, const Launch& launch, std::optional<Word> undef);

} // namespace lanescope::exec::ir
