// A run that other steps have to refine.
#pragma once

#include "core/engine/exec/fault_finder.h"
#include "core/engine/exec/ir/executable.h"

namespace lanescope::check {

struct Reference {
    /// No lane was dropped, so all that it left is what the launch has to give.
    bool isWhole() const { return outcome.hasFinished() && outcome.droppedLanes == 0; }

    std::shared_ptr<const exec::Races> races; ///< Null if the order of the work-items changes nothing.
    bool hasDataRace = false;
    exec::Outcome outcome;
};

/// Of `rules`, takes the budget, the observers and what they say of rounding. Adds the kernel's own faults
/// to any `warnings`.
Reference runReference(const exec::Program& program, const exec::Launch& launch, exec::Rules rules,
                       std::vector<Warning>* warnings = nullptr);

/// For a launch whose races are known from an earlier reference.
Reference rerunReference(const exec::Program& program, const exec::Launch& launch, exec::Rules rules,
                         const Reference& earlier);

} // namespace lanescope::check
