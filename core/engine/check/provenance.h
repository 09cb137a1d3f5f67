// Finds where a lane first goes wrong, by following it through the good step and the bad one.
#pragma once

#include "core/engine/exec/ir/wave.h"
#include "core/model/verdict.h"

namespace lanescope::check {

/// Adds the block to the finding and, if a phi delivered the wrong value, that phi and its edge. The good
/// step runs under `reference`.
void addProvenance(Finding& finding, const exec::ir::Executable& good, const exec::ir::Executable& bad,
                   const exec::Launch& launch, const exec::Rules& reference);

} // namespace lanescope::check
