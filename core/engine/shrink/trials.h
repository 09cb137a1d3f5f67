// Checks candidates in copies of this process, which have LLVM loaded already and may crash.
#pragma once

#include "core/engine/pipeline/channel.h"

#include <functional>
#include <span>

namespace lanescope::shrink {

/// Answers a packed request, and ends the process.
using Serve = void (*)(std::string_view, Channel&);

struct KeptFinding : Finding {
    bool followsHarm = false; ///< An earlier pass has changed the behaviour already.
};

/// Runs all at once. Gives for each the finding that matches its `Request::findingKey`, if it has one.
std::vector<std::optional<KeptFinding>> runTrials(std::span<const Request> requests, Serve serve);

} // namespace lanescope::shrink
