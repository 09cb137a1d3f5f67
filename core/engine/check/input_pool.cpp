#include "core/engine/check/input_pool.h"

#include "core/engine/check/uniformity_check.h"
#include "core/engine/exec/outcome_wording.h"
#include "core/model/invariant.h"

namespace lanescope::check {
namespace {

using namespace exec;

constexpr int maxNarrowings = 5;
constexpr int maxRetriesForResults = 48;

} // namespace

InputPool::InputPool(const ir::Executable& executable, const Signature& signature)
    : goals(executable.entry()), executable_(executable), signature_(signature), size_(executable.size()) {
    inputs.isCovered.resize(goals.count());
    isLed_.resize(goals.edges());
}

bool InputPool::hasUncomparedResult() const {
    return llvm::any_of(inputs.results, [&](const auto& each) {
        return !each.second.isCompared() && executable_.at(Location::fromKey(each.first)).isResult;
    });
}

bool InputPool::fallsShort() const {
    const auto& edges = executable_.entry().edges;
    const auto taken = std::count(inputs.isCovered.begin(), inputs.isCovered.begin() + goals.edges(), true);
    const bool hasResults =
        llvm::any_of(executable_.entry().instructions, [](const auto& each) { return each.isResult; });
    return inputs.kept.empty() || hasUncomparedResult() || (hasResults && inputs.results.empty()) ||
           2 * taken < llvm::count_if(edges, [](const auto& each) { return each.isPossible; });
}

void InputPool::renewPatience() {
    longestKept_ = budgetPerWave;
    retriesForResults_ = 0;
    workAtLastGain = work;
}

void InputPool::noteRun(const Launch& launch, const Outcome& outcome) {
    work += outcome.steps + 64;
    for (const Word result : llvm::make_first_range(outcome.results))
        inputs.results.try_emplace(result);
    hasFailed |= !outcome.hasFinished() || outcome.droppedLanes != 0;
    hasHung |= outcome.stop.ending == Ending::Hang;
    const Stop& stop = outcome.hasFinished() ? outcome.firstDrop : outcome.stop;
    std::string& reason =
        stop.ending == Ending::Unsupported && !stop.isTooLarge ? inputs.unsupported : inputs.obstacle;
    if (stop.ending != Ending::Finished && reason.empty())
        reason = describeStop(executable_, launch, stop, stop.lanes);
}

void InputPool::noteLead(const Launch& launch, const Outcome& outcome, Coverage coverage, bool isKept) {
    bool isNew = false;
    for (int edge = 0; edge < goals.edges(); ++edge) {
        isNew |= coverage.reachedBy[edge] && !isLed_[edge];
        isLed_[edge] = isLed_[edge] || coverage.reachedBy[edge];
    }
    workAtLastGain = isNew ? work : workAtLastGain;
    if (isNew || isKept)
        leads.push_back({launch.input, std::move(coverage.reachedBy), outcome.steps, isKept});
}

bool InputPool::addsCoverage(const Coverage& coverage, const Outcome& outcome) const {
    for (const auto [item, isCovered] : llvm::zip(coverage.reachedBy, inputs.isCovered))
        if (item && !isCovered)
            return true;
    return llvm::any_of(outcome.results, [&](const auto& each) {
        return (each.second.compared & ~inputs.results.lookup(each.first).compared) != 0;
    });
}

/// A reference costs several times as much as a plain run.
bool InputPool::mayAddCoverage(const Launch& launch) {
    Coverage coverage(goals, nextLane());
    // Hangs would use up most of the search.
    const Word budget =
        inputs.kept.empty() ? budgetPerWave : std::min(budgetPerWave, 4 * (longestKept_ + size_) + 1000);
    const Outcome outcome =
        run(executable_, launch,
            {.budget = budget * launch.waveCount(), .dropsLanes = true, .observers = {&coverage}});
    noteRun(launch, outcome);
    if (!outcome.hasFinished()) {
        noteLead(launch, outcome, std::move(coverage), false);
        return false;
    }
    const bool mayCompareMore = llvm::any_of(outcome.results, [&](const auto& each) {
        return !inputs.results.lookup(each.first).isCompared() &&
               executable_.at(Location::fromKey(each.first)).isResult;
    });
    return addsCoverage(coverage, outcome) || (mayCompareMore && retriesForResults_++ < maxRetriesForResults);
}

bool InputPool::narrow(WaveInput& input, const Launch& launch, const Reference& failed) const {
    const Outcome& outcome = failed.outcome;
    const LaneMask lanes = launch.lanesOf(0);
    if (outcome.stop.ending == Ending::Hang) {
        // The lanes that are waiting have yet to show whether they end.
        const LaneMask below = lanes & firstLanes(std::countr_zero(outcome.stop.lanes));
        input.lanes = below != 0 ? below : lanes & ~outcome.stop.lanes;
        return input.lanes != 0 && input.lanes != lanes;
    }
    input.lanes = lanes & ~outcome.droppedLanes & ~outcome.stop.lanes;
    if (input.lanes != 0 && input.lanes != lanes)
        return true;
    // Values may be open for a race, or for lanes that met where they need not.
    input.lanes = lanes & -lanes;
    return outcome.stop.ending != Ending::Unsupported && input.lanes != lanes;
}

bool InputPool::offer(WaveInput input, Keep keep, bool collectsWarnings) {
    hasFailed = false;
    std::string whyNarrowed;
    for (int round = 0; round < maxNarrowings; ++round) {
        auto launch = llvm::expectedToOptional(Launch::create(signature_, input));
        if (!launch || (keep == Keep::IfNew && round == 0 && !mayAddCoverage(*launch)))
            return false;
        Coverage coverage(goals, nextLane());
        UniformityCheck uniformity;
        const std::size_t earlierWarnings = inputs.warnings.size();
        Reference reference = runReference(
            executable_, *launch,
            {.budget = budgetPerWave * launch->waveCount(), .observers = {&coverage, &uniformity}},
            collectsWarnings && round == 0 ? &inputs.warnings : nullptr);
        for (Warning& warning : llvm::drop_begin(inputs.warnings, earlierWarnings))
            warning.input = launch->input;
        const Outcome& outcome = reference.outcome;
        noteRun(*launch, outcome);
        work += 2 * outcome.steps;
        if (!reference.isWhole()) {
            const Stop& stop = outcome.hasFinished() ? outcome.firstDrop : outcome.stop;
            if (round == 0)
                whyNarrowed = describeStop(executable_, *launch, stop, stop.lanes);
            noteLead(*launch, outcome, std::move(coverage), false);
            if (!narrow(input, *launch, reference))
                return false;
            continue;
        }
        const bool comparesAny =
            llvm::any_of(outcome.results, [](const auto& each) { return each.second.compared != 0; });
        if (keep != Keep::Always && !addsCoverage(coverage, outcome) && (keep == Keep::IfNew || !comparesAny))
            return false;
        for (const auto& [result, use] : outcome.results)
            inputs.results[result].add(use);
        for (const auto [goal, item] : llvm::enumerate(coverage.reachedBy))
            inputs.isCovered[goal] = inputs.isCovered[goal] || item;
        for (const auto [first, finding] : llvm::zip(inputs.unsoundClaims, uniformity.findings))
            first = first ? first : finding;
        if (round > 0 && inputs.narrowed++ == 0)
            inputs.droppedLanes = whyNarrowed;
        invariant(outcome.hasFinished() && outcome.droppedLanes == 0,
                  "the reference is defined and ends on a kept input");
        keptWork += outcome.steps + 64;
        longestKept_ = std::max(longestKept_, outcome.steps / launch->waveCount());
        noteLead(*launch, outcome, std::move(coverage), true);
        inputs.kept.push_back({std::move(*launch), std::move(reference)});
        return true;
    }
    return false;
}

} // namespace lanescope::check
