// Finds where a lane first goes astray, by following it through the good step and the bad one.
#pragma once

#include "core/model/verdict.h"
#include "core/wave/wave.h"

namespace lanescope::check {

/// Adds the block to the finding and, if a phi delivered the wrong value, that phi and its edge. The good
/// step runs under `yardstick`.
void addProvenance(Finding& finding, const wave::Executable& good, const wave::Executable& bad,
                   const wave::Launch& launch, const wave::Rules& yardstick);

} // namespace lanescope::check
