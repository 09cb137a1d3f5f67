// Calls of functions that the module only declares. Their arguments are taken from the registers of the ABI.
#pragma once

#include "core/engine/exec/ir/launch_queries.h"
#include "core/engine/exec/machine/abi.h"
#include "core/engine/exec/unknown_call.h"

namespace lanescope::exec::machine {

struct External {
    Abi abi;
    std::optional<ir::LaunchQuery> query;
    std::optional<CallEffects> effects; ///< Otherwise, as the IR's calls of it have them.
};

class Wave;
void callExternal(Wave& wave, Location location, const External& callee);

} // namespace lanescope::exec::machine
