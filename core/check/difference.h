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

} // namespace lanescope::check
