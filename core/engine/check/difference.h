// Compares what two steps did on one input.
#pragma once

#include "core/engine/exec/dispatch.h"
#include "core/model/verdict.h"

namespace lanescope::check {

/// The first way in which `actual`, a run of `program`, is not among the things that `expected` allows. A
/// wrong value comes before mere poison. The finding lacks the step and the input.
std::optional<Finding> findDifference(exec::Outcome& expected, const exec::Program& program,
                                      const exec::Launch& launch, exec::Outcome& actual);

/// Sets the finding's block, instruction and line.
void setLocation(Finding& finding, const CodeLocation& location);

} // namespace lanescope::check
