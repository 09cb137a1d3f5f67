// Holds what the lanes did against what LLVM says of them.
#pragma once

#include "core/client/profile/cost_report.h"

namespace lanescope {

/// Gives each branch its chain of causes, and lists the claims that no run confirmed. `claimed` is the step
/// of the profile's observations, and empty without one.
void addChainsAndClaims(CostReport& report, const Snapshot& claimed);

} // namespace lanescope
