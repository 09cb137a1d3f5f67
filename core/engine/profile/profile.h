// Runs a launch and counts what it issues.
#pragma once

#include "core/engine/exec/ir/executable.h"
#include "core/engine/exec/machine/executable.h"
#include "core/model/profile.h"

namespace lanescope::profile {

/// Of the vector cache that is nearest to the SIMDs.
inline int cacheLineBytesOf(const exec::machine::Subtarget& subtarget) {
    return subtarget.generation >= 10 || subtarget.isGfx942 ? 128 : 64;
}

Profile profileOf(const exec::ir::Executable& executable, const exec::Launch& launch,
                  const exec::Rules& rules, int cacheLineBytes);
Profile profileOf(const exec::machine::Executable& executable, const exec::Launch& launch,
                  const exec::Rules& rules);

} // namespace lanescope::profile
