// What a finding speaks of, in the graphs before and after its pass.
#pragma once

#include "core/client/diff/sides.h"
#include "core/model/finding.h"

namespace lanescope {

struct FindingMarks {
    /// In the step before, what gave the expected value; in the guilty step, what gives the wrong one.
    InstructionRef instruction;
    int from = none; ///< With `to`, the edge on which that happens.
    int to = none;
};

/// Leaves out what a step does not have.
Sides<FindingMarks> marksOf(const Finding& finding, const Sides<Snapshot>& snapshots);

} // namespace lanescope
