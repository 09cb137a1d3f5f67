#include "core/engine/check/step_comparison.h"

#include "core/engine/check/difference.h"
#include "core/engine/check/lane_sets.h"
#include "core/engine/check/poison_origin.h"
#include "core/engine/check/provenance.h"
#include "core/engine/check/undef.h"
#include "core/engine/check/uniformity_check.h"
#include "core/engine/exec/outcome_wording.h"

#include <set>

namespace lanescope::check {
namespace {

using namespace exec;

/// A step that leaves the operations with some relaxation as they were has to give the same results for them.
Relaxations relaxationsUsed(const ir::Executable& previous, const ir::Executable& next) {
    const auto totalOf = [](const ir::Executable& executable, int relaxation) {
        Word total = 0;
        for (const ir::Function& function : executable.functions())
            total += function.relaxations[relaxation];
        return total;
    };
    Relaxations used;
    for (int relaxation = 0; relaxation < relaxationCount; ++relaxation)
        used[relaxation] =
            totalOf(previous, relaxation) != totalOf(next, relaxation) && totalOf(previous, relaxation) != 0;
    // Reassociation keeps the operations and only changes their operands.
    if (totalOf(previous, Reassociation) != 0 && next.entry().edges.size() == previous.entry().edges.size())
        used.set(Reassociation);
    // An operation may be passed by and still stay, for its other uses.
    used[SignOfZero] = totalOf(previous, SignOfZero) != 0;
    return used;
}

std::optional<llvm::StringRef> newUnknownCallee(const ir::Executable& previous, const ir::Executable& next) {
    std::set<llvm::StringRef> known;
    for (const ir::Function& function : previous.functions())
        known.insert(function.unknownCallees.begin(), function.unknownCallees.end());
    for (const ir::Function& function : next.functions())
        for (const llvm::StringRef name : function.unknownCallees)
            if (!known.contains(name))
                return name;
    return std::nullopt;
}

/// The lower the worse.
int rankOf(const Finding& finding) {
    return finding.isOnlyPoison ? 2 : finding.kind == Finding::Kind::LaneSet;
}

} // namespace

Word budgetFor(const ir::Executable& executable, const Outcome& expected) {
    Word size = 0;
    for (const ir::Function& function : executable.functions())
        size += function.instructions.size();
    return 4 * maxLanes * (expected.steps + size) + expected.visits * size;
}

StepComparison::StepComparison(const Steps& steps, std::deque<TestInput>& inputs,
                               const std::vector<StepRecord>& earlier)
    : relaxations(relaxationsUsed(steps.previous, steps.next)), records(inputs.size()),
      betterReferences(inputs.size()), steps_(steps), inputs_(inputs) {
    for (std::size_t index = 0; index < inputs.size(); ++index)
        if (!compareExactly(index, earlier[index]))
            return;
    if (suspects_.empty())
        return;
    needsNewReference = true;
    wasNarrowed = steps.mayNarrow;
    if (wasNarrowed)
        return;
    // Exact agreement on an input does not show which results have bounds there.
    for (std::size_t index = 0; relaxations.any() && index < inputs.size(); ++index)
        if (!llvm::is_contained(llvm::map_range(suspects_, [](const Suspect& each) { return each.index; }),
                                index))
            suspects_.push_back({index});
    for (Suspect& suspect : suspects_)
        if (!finding || rankOf(*finding) > 0)
            judge(suspect);
    if (const auto callee = finding ? newUnknownCallee(steps.previous, steps.next) : std::nullopt) {
        obstacle = "adds calls of " + callee->str() + ", whose meaning is unknown";
        finding.reset();
    }
}

std::optional<Finding> StepComparison::differenceFrom(Outcome& expected, const Launch& launch,
                                                      Outcome& actual, Word budget) {
    auto found = findDifference(expected, steps_.next, launch, actual);
    auto harmless = found ? runWhateverUndefIs(steps_.next, launch, budget, &expected) : std::nullopt;
    if (!harmless)
        return found;
    masksUndef = true;
    actual = std::move(*harmless);
    return std::nullopt;
}

bool StepComparison::agreesByReciprocal(std::size_t index, Outcome& actual, Word budget) {
    const TestInput& input = inputs_[index];
    Reference other = rerunReference(steps_.reference, input.launch,
                                     {.budget = budget, .dividesByReciprocal = true}, input.expected);
    if (!other.isWhole() || findDifference(other.outcome, steps_.next, input.launch, actual))
        return false;
    betterReferences[index] = std::move(other);
    return true;
}

std::optional<Finding> StepComparison::findNewRace(const TestInput& input, Word budget) const {
    RaceDetector detector;
    run(steps_.next, input.launch, {.budget = budget, .observers = {&detector}});
    std::vector<Warning> races = FaultFinder().warnings(steps_.next, input.launch, detector);
    // No barrier has ever kept two workgroups apart.
    std::erase_if(races, [&](const Warning& each) {
        const auto* race = std::get_if<fault::Race>(&each.detail);
        return race &&
               race->otherWave / input.launch.wavesPerGroup() != each.wave / input.launch.wavesPerGroup();
    });
    if (races.empty())
        return std::nullopt;
    const Warning& race = races.front();
    return Finding{.kind = Finding::Kind::Undefined,
                   .symptom = symptom::LostBarrier{race},
                   .location = race.location,
                   .lane = race.lane,
                   .wave = race.wave,
                   .waves = race.waves,
                   .expected = "no data race",
                   .actual = "a data race"};
}

/// Gives false if there is no need to look at further inputs.
bool StepComparison::compareExactly(std::size_t index, const StepRecord& earlier) {
    TestInput& input = inputs_[index];
    const Word budget = budgetFor(steps_.next, input.expected.outcome);
    UniformityCheck uniformity;
    Outcome actual = run(steps_.next, input.launch, {.budget = budget, .observers = {&uniformity}});
    if (actual.stop.ending == Ending::Unsupported) {
        obstacle = "leaves what cannot be run: " + describeStop(steps_.next, input.launch, actual.stop, 0);
        return false;
    }
    Suspect suspect{index, differenceFrom(input.expected.outcome, input.launch, actual, budget)};
    if (suspect.difference && relaxations[Division] && agreesByReciprocal(index, actual, budget))
        suspect.difference.reset();
    if (actual.hasFinished())
        suspect.laneSetChange = findLaneSetChange(earlier.convergent, steps_.next, actual.convergent);
    records[index] = StepRecord::of(actual);
    if (!suspect.difference && records[index].barriers < earlier.barriers && !input.expected.hasDataRace)
        finding = findNewRace(input, budget);
    if (finding) {
        finding->input = input.launch.input;
        needsNewReference = true;
        return false;
    }
    if (!suspect.difference && !suspect.laneSetChange) {
        for (const auto [first, found] : llvm::zip(unsoundClaims, uniformity.findings))
            first = first ? first : found;
        return true;
    }
    // A hang uses up its whole budget, on each input that has it.
    if (suspect.difference && suspect.difference->kind == Finding::Kind::Hang && !suspect.laneSetChange &&
        relaxations.none() && !steps_.mayNarrow && !newUnknownCallee(steps_.previous, steps_.next)) {
        suspects_.push_back(std::move(suspect));
        for (Suspect& each : suspects_)
            judge(each);
        needsNewReference = true;
        return false;
    }
    suspects_.push_back(std::move(suspect));
    return true;
}

std::optional<Finding> StepComparison::compareWithinBounds(const TestInput& input, Launch& launch) {
    constexpr int maxNarrowings = 4;
    const Word budget = budgetFor(steps_.next, input.expected.outcome);
    if (!boundedResults)
        boundedResults.emplace();
    for (int round = 0; round < maxNarrowings && launch.lanesOf(0) != 0; ++round) {
        Reference bounded = runReference(steps_.previous, launch, {.budget = budget, .bounded = relaxations});
        if (round == 0)
            for (const Word result :
                 llvm::make_first_range(run(steps_.previous, launch, {.budget = budget}).results))
                boundedResults->try_emplace(result);
        if (!bounded.outcome.hasFinished())
            break;
        if (!bounded.isWhole()) {
            launch.input.lanes = launch.lanesOf(0) & ~bounded.outcome.droppedLanes;
            continue;
        }
        for (const auto& [result, use] : bounded.outcome.results)
            (*boundedResults)[result].add(use);
        Outcome actual = run(steps_.next, launch, {.budget = budget});
        return differenceFrom(bounded.outcome, launch, actual, budget);
    }
    return std::nullopt;
}

void StepComparison::judge(Suspect& suspect) {
    const TestInput& input = inputs_[suspect.index];
    Launch launch = input.launch;
    if (relaxations.any()) {
        suspect.difference = compareWithinBounds(input, launch);
        // Lanes that rounding sends another way run with other lanes.
        if (launch.input.lanes != input.launch.input.lanes)
            suspect.laneSetChange.reset();
    }
    if (!suspect.laneSetChange) {
        if (suspect.difference)
            report(std::move(*suspect.difference), launch, input.expected);
        return;
    }
    // A wrong branch changes the lane sets of convergent operations, and new lane sets change values. A
    // lane that runs alone tells which came first.
    const Word budget = budgetFor(steps_.next, input.expected.outcome);
    for (LaneMask lanes = suspect.difference ? launch.lanesOf(0) : 0; lanes != 0; lanes &= lanes - 1) {
        Launch alone = launch;
        alone.input.lanes = lanes & -lanes;
        Reference expected = runReference(steps_.previous, alone, {.budget = budget, .bounded = relaxations});
        if (!expected.isWhole())
            continue;
        Outcome actual = run(steps_.next, alone, {.budget = budget});
        if (auto wrong = findDifference(expected.outcome, steps_.next, alone, actual))
            return report(std::move(*wrong), alone, expected);
    }
    if (const auto& result = suspect.difference)
        suspect.laneSetChange->consequence = {result->symptom, result->lane,
                                              result->wave,    result->expected,
                                              result->actual,  result->kind == Finding::Kind::Hang};
    suspect.laneSetChange->waves = launch.waveCount();
    report(std::move(*suspect.laneSetChange), launch, input.expected);
}

void StepComparison::report(Finding found, const Launch& launch, const Reference& expected) {
    if (finding && rankOf(*finding) <= rankOf(found))
        return;
    if (found.kind != Finding::Kind::LaneSet)
        addProvenance(found, steps_.previous, steps_.next, launch,
                      {.budget = budgetFor(steps_.next, expected.outcome),
                       .isReference = true,
                       .dropsLanes = true,
                       .races = expected.races.get(),
                       .bounded = relaxations});
    if (auto* stop = std::get_if<symptom::Stop>(&found.symptom);
        stop && found.kind == Finding::Kind::Undefined)
        stop->poison =
            findPoisonOrigin(steps_.next, launch, {.budget = budgetFor(steps_.next, expected.outcome)});
    found.input = launch.input;
    finding = std::move(found);
}

} // namespace lanescope::check
