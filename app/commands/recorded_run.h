// Runs the engine to its end, and reports how that went.
#pragma once

#include "app/commands/invocation.h"
#include "core/client/session/profile_run.h"

namespace lanescope {

/// Records the invocation's file. Without `oneFunction`, every function is covered unless one was named.
std::unique_ptr<Recording> record(const Invocation& invocation, Capture capture,
                                  std::vector<std::string> steps = {}, bool oneFunction = false);
/// The same for a file that has been read.
std::unique_ptr<Recording> record(const Invocation& invocation, std::variant<Source, Failure> source,
                                  Capture capture, std::vector<std::string> steps, bool oneFunction);
/// Waits for the profile at this step.
std::unique_ptr<ProfileRun> profile(const Invocation& invocation, const Source& source,
                                    const std::string& step);

ExitCode exitCodeOf(Ending ending);

/// Writes LLVM's warnings, and the failure if there is one, to standard error.
ExitCode conclude(const Recording& recording);

} // namespace lanescope
