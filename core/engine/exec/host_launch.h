// A launch as a host program would set it up.
#pragma once

#include "core/engine/exec/launch.h"
#include "core/engine/exec/memory.h"
#include "core/model/wave.h"

namespace lanescope::exec {

/// `touched` is the memory after a run. Nothing unless it is a kernel's, with numbers and plain buffers as
/// arguments.
std::optional<HostLaunch> hostLaunchOf(const Signature& signature, const Launch& launch,
                                       const Memory& touched);

} // namespace lanescope::exec
