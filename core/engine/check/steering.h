// Finds values of the input that turn one condition of a path another way, and keep the branches before it.
// It tries 64 candidates at once, one in each lane, on just the formulas that lead to those conditions.
#pragma once

#include "core/engine/check/path_trace.h"

namespace lanescope::check {

struct SteeringGoal {
    int condition; ///< Of the trace.
    int edge;      ///< That its branch is to take; for a `select`, 1 for true and 0 for false.
};

/// The arguments that set the changed values, or none if it found no way. It leaves those of `fixed` alone.
/// Adds the formulas that it computed to `work`.
std::vector<Argument> steer(const PathTrace& trace, SteeringGoal goal, llvm::ArrayRef<Argument> fixed,
                            exec::Word seed, exec::Word& work);

} // namespace lanescope::check
