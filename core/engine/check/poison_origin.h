// Follows the poison at which a run stops back to where it arose.
#pragma once

#include "core/engine/exec/ir/executable.h"

namespace lanescope::check {

/// Nothing if the run stops for another reason, or in a callee.
std::optional<PoisonOrigin> findPoisonOrigin(const exec::ir::Executable& executable,
                                             const exec::Launch& launch, const exec::Rules& rules);

} // namespace lanescope::check
