// Compares one step with the reference, on one input after another.
#pragma once

#include "core/engine/check/input_pool.h"

namespace lanescope::check {

/// What a step did on an input, as far as the next step is compared with that.
struct StepRecord {
    std::vector<exec::ConvergentExecution> convergent;
    std::pair<exec::Word, exec::Word> barriers; ///< Of the workgroup, and of a wave.

    static StepRecord of(exec::Outcome& outcome) {
        return {std::move(outcome.convergent), {outcome.barriers, outcome.waveBarriers}};
    }
};

/// A right step may run each lane alone, and take each turn of a loop through all of its blocks.
exec::Word budgetFor(const exec::ir::Executable& executable, const exec::Outcome& expected);

class StepComparison {
public:
    struct Steps {
        const exec::ir::Executable& reference; ///< The one that the inputs' references are runs of.
        const exec::ir::Executable& previous;
        const exec::ir::Executable& next;
        bool mayNarrow; ///< The pass knows all callers, and need not keep what none of them uses.
    };

    StepComparison(const Steps& steps, std::deque<TestInput>& inputs, const std::vector<StepRecord>& earlier);

    /// It behaved in a way that the reference does not allow; the worst of them.
    std::optional<Finding> finding;
    std::array<std::optional<Finding>, 2> unsoundClaims;
    std::string obstacle; ///< Why it cannot be judged. It goes on from the step's name.
    /// It did something else than the reference did, though it may have been allowed to.
    bool needsNewReference = false;
    bool wasNarrowed = false;
    bool masksUndef = false;
    /// Of the previous step, if rounding had to be bounded.
    std::optional<exec::ResultUses> boundedResults;
    exec::Relaxations relaxations; ///< Those that the step may have used.

    std::vector<StepRecord> records; ///< For each input, like the next.
    /// Another allowed run of the reference, which the step agrees with.
    std::vector<std::optional<Reference>> betterReferences;

private:
    struct Suspect {
        std::size_t index;
        std::optional<Finding> difference;
        std::optional<Finding> laneSetChange;
    };
    bool compareExactly(std::size_t index, const StepRecord& earlier);
    std::optional<Finding> differenceFrom(exec::Outcome& expected, const exec::Launch& launch,
                                          exec::Outcome& actual, exec::Word budget);
    bool agreesByReciprocal(std::size_t index, exec::Outcome& actual, exec::Word budget);
    std::optional<Finding> findNewRace(const TestInput& input, exec::Word budget) const;
    /// Drops the lanes that the intervals do not decide from `launch`.
    std::optional<Finding> compareWithinBounds(const TestInput& input, exec::Launch& launch);
    void judge(Suspect& suspect);
    void report(Finding found, const exec::Launch& launch, const Reference& expected);

    Steps steps_;
    std::deque<TestInput>& inputs_;
    std::vector<Suspect> suspects_;
};

} // namespace lanescope::check
