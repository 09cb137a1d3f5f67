// Compares what two steps did on one input.
#pragma once

#include "core/model/verdict.h"
#include "core/wave/wave.h"

namespace lanescope::check {

/// The first way in which `actual` is not among the things that `expected` allows. Of the finding, only the
/// kind, the message, the lane and the two values are set.
std::optional<Finding> findDifference(wave::Outcome& expected, const wave::Executable& executable,
                                      wave::Outcome& actual);

/// Whether `findDifference` has any value to hold another step to.
bool hasDefinedResult(wave::Outcome& outcome);

/// A convergent operation that now runs with other lanes. Passes may delete such operations and add them,
/// so a kind that has only lost groups, or only gained them, does not count.
std::optional<Finding> findRegrouping(llvm::ArrayRef<wave::Meeting> before,
                                      const wave::Executable& executable,
                                      llvm::ArrayRef<wave::Meeting> after);

} // namespace lanescope::check
