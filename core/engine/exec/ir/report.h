// Runs a launch for someone to watch.
#pragma once

#include "core/engine/exec/ir/executable.h"
#include "core/engine/exec/outcome_report.h"

namespace lanescope::exec::ir {

WaveRun runAndReport(const Executable& executable, const Launch& launch, std::optional<Word> undef);

} // namespace lanescope::exec::ir
