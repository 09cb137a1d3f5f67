// The inputs on which a function's steps are compared, and what they cover.
#pragma once

#include "core/engine/check/coverage.h"
#include "core/engine/check/reference.h"
#include "core/model/verdict.h"

namespace lanescope::check {

struct TestInput {
    exec::Launch launch;
    Reference expected; ///< It is whole.
};

/// A run to steer from.
struct Lead {
    WaveInput input;
    std::vector<std::optional<exec::WorkItem>> reachedBy; ///< For each goal.
    exec::Word steps;
    bool isKept; ///< Otherwise it got further than any other, and then hung or was undefined.
};

struct Inputs {
    std::deque<TestInput> kept;
    std::vector<bool> isCovered; ///< For each goal.
    /// Of all that any run reached; only the runs of kept inputs count as compared.
    exec::ResultUses results;
    std::array<std::optional<Finding>, 2> unsoundClaims;
    std::vector<Warning> warnings;
    std::string obstacle;     ///< What the first input to be given up ran into.
    std::string droppedLanes; ///< Why the first kept input that lacks lanes does.
    int narrowed = 0;         ///< How many do.
    std::string unsupported;
};

class InputPool {
public:
    enum class Keep : std::uint8_t {
        IfNew,      ///< If it reaches a goal, or compares a result, that none before it did.
        IfCompared, ///< If it compares any result.
        Always,
    };

    InputPool(const exec::ir::Executable& executable, const exec::Signature& signature);

    /// Leaves out the lanes that the reference cannot decide. Gives whether it kept what was left.
    bool offer(WaveInput input, Keep keep, bool collectsWarnings = false);
    bool hasUncomparedResult() const;
    /// What is kept so far would leave the verdict inconclusive.
    bool fallsShort() const;
    /// From now on, runs may be far longer than those that are kept.
    void renewPatience();

    const Goals goals;
    Inputs inputs;
    std::deque<Lead> leads;
    exec::Word budgetPerWave = 0;
    exec::Word work = 0;           ///< Operations, in all runs so far.
    exec::Word workAtLastGain = 0; ///< Of an edge.
    exec::Word keptWork = 0;       ///< Those that every step will cost.
    bool hasHung = false;
    bool hasFailed = false; ///< Some run of the latest offer did not finish, or dropped lanes.

private:
    void noteLead(const exec::Launch& launch, const exec::Outcome& outcome, Coverage coverage, bool isKept);
    /// Leads follow different lanes, as the first lies at an edge of the grid.
    int nextLane() const { return static_cast<int>(leads.size() * 27 % maxLanes); }
    bool mayAddCoverage(const exec::Launch& launch);
    bool addsCoverage(const Coverage& coverage, const exec::Outcome& outcome) const;
    void noteRun(const exec::Launch& launch, const exec::Outcome& outcome);
    /// Gives false if there is nothing smaller to try.
    bool narrow(WaveInput& input, const exec::Launch& launch, const Reference& failed) const;

    const exec::ir::Executable& executable_;
    const exec::Signature& signature_;
    const exec::Word size_;
    exec::Word longestKept_ = 0; ///< In operations for each wave.
    std::vector<bool> isLed_;    ///< For each edge: whether any lead takes it.
    int retriesForResults_ = 0;
};

} // namespace lanescope::check
