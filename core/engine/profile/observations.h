// Whether the lanes of a wave ever differ in each value and at each branch of a function.
#pragma once

#include "core/engine/exec/ir/executable.h"
#include "core/model/profile.h"

namespace lanescope::profile {

struct Observations {
    int inputs = 0;
    std::vector<std::vector<Observation>> byBlock;
};

/// On the profile's own input, with its budget, and on further seeds with what the user has `given`.
Observations observeLanes(const exec::ir::Executable& executable, const exec::Signature& signature,
                          const WaveInput& own, exec::Word budget, const WaveInput& given);

} // namespace lanescope::profile
