// What the end of an engine means for a function that it was checking.
#pragma once

#include "core/model/trace.h"

namespace lanescope {

/// A pass that crashed is a finding. Any other failure leaves the verdict inconclusive.
Verdict verdictAfter(const Failure& failure, const Trace& trace, const FunctionTrace& function);

} // namespace lanescope
