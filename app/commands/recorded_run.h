// Runs the engine to its end, and reports how that went.
#pragma once

#include "app/commands/invocation.h"

namespace lanescope {

/// Records the invocation's file. Without `oneFunction`, every function is covered unless one was named.
std::unique_ptr<Recording> record(const Invocation& invocation, Capture capture,
                                  std::vector<std::string> steps = {}, bool oneFunction = false);

/// Writes LLVM's warnings, and the failure if there is one, to standard error.
ExitCode conclude(const Recording& recording);

} // namespace lanescope
