// A folder that is ready to attach to a bug: the test, a page about it, a picture and a host program.
#pragma once

#include "app/commands/invocation.h"
#include "core/client/reduce/reduction.h"

namespace lanescope {

/// Says what is wrong, if it cannot.
bool writeFaultReport(const Invocation& invocation, const Reduced& reduced);

} // namespace lanescope
