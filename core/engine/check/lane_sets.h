// Compares which lanes ran each convergent operation together at two steps.
#pragma once

#include "core/engine/exec/ir/wave.h"
#include "core/model/verdict.h"

namespace lanescope::check {

/// A convergent operation that now runs with other lanes. Passes may delete such operations and add them,
/// so a kind that has only lost groups, or only gained them, does not count.
std::optional<Finding> findLaneSetChange(llvm::ArrayRef<exec::ConvergentExecution> before,
                                         const exec::ir::Executable& executable,
                                         llvm::ArrayRef<exec::ConvergentExecution> after);

} // namespace lanescope::check
