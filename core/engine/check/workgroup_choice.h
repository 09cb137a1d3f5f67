// A kernel with barriers is often written for one size of workgroup, and does not say which.
#pragma once

#include "core/engine/exec/ir/executable.h"

namespace lanescope::check {

struct WorkgroupChoice {
    std::optional<Dim3> usual;          ///< Nothing where that of `run` will do.
    std::optional<Dim3> ofSeveralWaves; ///< To try as well, if the usual one is a single wave.
};

/// Tries common sizes, and takes the smallest on which the kernel has the fewest faults.
/// Any that a kernel with this many dimensions may have been written for.
std::vector<Dim3> plausibleWorkgroups(const exec::Signature& signature);

WorkgroupChoice chooseWorkgroup(const exec::ir::Executable& executable, const exec::Signature& signature,
                                const WaveInput& given, exec::Word budgetPerWave);

} // namespace lanescope::check
