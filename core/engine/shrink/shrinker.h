// Shrinks the code, and then the input, for as long as a finding stays. Each smaller version goes to the
// client at once.
#pragma once

#include "core/engine/shrink/trials.h"

#include <llvm/Support/Error.h>

namespace lanescope::shrink {

/// The request's source is IR or MIR, and its `function` is the one whose check has the finding.
llvm::Error reduce(const Request& request, Serve serve, Channel& channel);

} // namespace lanescope::shrink
