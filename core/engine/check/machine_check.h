// Checks a function's machine code. Its last step decides; the others are run to find the one to blame, so
// that a state which is only half lowered raises no alarm.
#pragma once

#include "core/engine/check/machine_comparison.h"
#include "core/engine/check/machine_history.h"

namespace lanescope::check {

/// For a function that comes as MIR.
struct MirInput {
    exec::Signature signature;
    WaveInput given;
};

class MachineCheck {
public:
    MachineCheck(FunctionCheck& check, const MachineHistory& history);

    /// Makes the first step the reference, unless it does what the function's IR does.
    void takeReferenceFrom(const MirInput& input);
    /// Gives false for a finding whose step cannot be told, as the history lacks the steps.
    bool judge(bool runsEveryStep);
    /// A part of that. Gives false for a finding.
    bool checkWaits();

private:
    using Choice = MachineHistory::Choice;
    struct Fault {
        MachineComparison* comparison;
        MachineComparison::Result result;
        Choice choice;
        std::size_t function = 0;        ///< The one to blame, at its chosen step.
        std::optional<std::size_t> good; ///< Its last step that was right.
        std::string skipped;             ///< Why the steps between could not be run.
    };
    /// Gives the first input that shows a difference. `obstacle` gets what stood in the way of any.
    std::optional<Fault> findFault(const Choice& choice, std::string& obstacle,
                                   exec::ResultUses* results = nullptr);
    bool walkBack(Fault& fault, std::size_t function) const;
    void blame(Fault fault);
    void judgeEarlierSteps();
    void report(Finding finding, const MachineStep& step);

    FunctionCheck& check_;
    const MachineHistory& history_;
    std::deque<MachineComparison> comparisons_;
    bool isBounded_ = false;
};

} // namespace lanescope::check
