// Compares machine code with the reference on one input.
#pragma once

#include "core/engine/check/input_pool.h"
#include "core/engine/check/machine_history.h"

namespace lanescope::check {

class MachineComparison {
public:
    /// `ir` is null if the input's reference is a run of machine code.
    MachineComparison(TestInput& input, const exec::ir::Executable* ir);
    MachineComparison(const MachineComparison&) = delete;

    struct Result {
        std::optional<Finding> finding;
        std::string obstacle;
        exec::Launch launch; ///< Without the lanes that rounding leaves undecided.
        /// What was compared, where that is less than the input's reference has.
        const exec::ResultUses* boundedResults = nullptr;
    };
    Result compare(const MachineHistory& history, const MachineHistory::Choice& choice);

    /// By their locations in `ir`. The input's reference may be of an earlier step, which has other ones.
    exec::ResultUses resultsReached() const;
    exec::Word budgetFor(const exec::machine::Executable& executable) const;
    /// Instructions do not tell which of their accesses are volatile.
    bool hasVolatileAccesses = false;

private:
    struct Bounded {
        exec::Launch launch;
        std::optional<Reference> reference; ///< Empty if the intervals decide no lane.
    };
    std::optional<Finding> differenceFromSelection(const exec::machine::Executable& selected,
                                                   const exec::machine::Executable& executable,
                                                   exec::Outcome& actual) const;
    Bounded boundedBy(exec::Relaxations relaxations) const;
    std::string unknownCall(const exec::machine::Executable& executable) const;

    TestInput& input_;
    const exec::ir::Executable* ir_;
    /// From the fewest on, as wide intervals hide faults.
    std::deque<std::pair<exec::Relaxations, std::optional<Bounded>>> bounded_;
};

} // namespace lanescope::check
