#include "core/check/function_check.h"

#include "core/check/difference.h"
#include "core/check/provenance.h"
#include "core/check/regrouping.h"
#include "core/check/undef.h"
#include "core/wave/outcome_wording.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lanescope::check {
namespace {

using namespace wave;

/// A right step may run each lane alone, and take each turn of a loop through all of its blocks.
Word budgetFor(const Executable& executable, const Outcome& expected) {
    Word size = 0;
    for (const Routine& routine : executable.routines)
        size += routine.sites.size();
    return 4 * mostLanes * (expected.steps + size) + expected.visits * size;
}

Finding findingFor(const Executable& executable, const Disagreement& disagreement) {
    const Routine& routine = executable.routines[disagreement.where.routine];
    const Site& site = siteAt(executable, disagreement.where);
    const bool isBranch = disagreement.where.site == routine.blocks[site.block].endSite - 1;
    const std::string subject =
        (isBranch ? "the branch of " : site.name + " in ") + blockAt(executable, disagreement.where);
    const std::string claim = disagreement.claim == BasicBlock::Claim::Analysis
                                  ? "the uniformity analysis calls " + subject + " uniform"
                              : disagreement.claim == BasicBlock::Claim::AmdgpuUniform
                                  ? subject + " is marked !amdgpu.uniform"
                                  : subject + " is marked !structurizecfg.uniform";
    const auto has = [&](int which) {
        return "lane " + std::to_string(disagreement.lanes[which]) + " has " + disagreement.values[which];
    };
    return {.kind = Finding::Kind::UnsoundUniformity,
            .message = claim + ", yet " + has(0) + " and " + has(1),
            .block = routine.blocks[site.block].name,
            .lane = disagreement.lanes[1],
            .expected = disagreement.values[0],
            .actual = disagreement.values[1],
            .phi = site.isPhi ? site.name : ""};
}

} // namespace

llvm::Expected<std::unique_ptr<FunctionCheck>> FunctionCheck::start(Executable original,
                                                                    const Signature& signature,
                                                                    const WaveInput& given,
                                                                    const Blame& blame) {
    auto inputs = searchInputs(original, signature, given);
    if (!inputs)
        return inputs.takeError();
    auto check = std::make_unique<FunctionCheck>();
    Verdict& verdict = check->verdict;
    const Routine& entry = original.routines.front();
    verdict.edges = static_cast<int>(entry.edges.size());
    for (const BasicBlock& block : entry.blocks)
        for (int edge = block.firstEdge; edge < block.endEdge; ++edge)
            if (!inputs->isTaken[edge])
                verdict.untakenEdges.emplace_back(block.name, entry.blocks[entry.edges[edge].to].name);
    for (const Trial& trial : inputs->trials) {
        verdict.inputs.push_back(trial.launch.input);
        check->reportDisagreements(trial, original, trial.expected, blame);
    }
    if (!inputs->trials.empty() &&
        llvm::none_of(inputs->trials, [](Trial& trial) { return hasDefinedResult(trial.expected); }))
        check->note("the function gave no defined result to compare, so wrong values could not show");
    // Inputs that steer clear of it would make for a clean verdict on half the function.
    if (!inputs->unsupported.empty())
        verdict.doubt = inputs->unsupported;
    else if (inputs->trials.empty())
        verdict.doubt =
            "no input was found on which the original is defined and ends; on the last, " + inputs->obstacle;
    check->trials_ = std::move(inputs->trials);
    check->latest_ = std::move(original);
    return check;
}

void FunctionCheck::report(Finding finding, const Blame& blame) {
    finding.function = blame.function;
    finding.pass = blame.pass;
    finding.step = blame.step;
    verdict.findings.push_back(std::move(finding));
}

void FunctionCheck::giveUp(const std::string& doubt) {
    if (verdict.doubt.empty())
        verdict.doubt = doubt;
    trials_.clear();
    latest_ = {};
}

void FunctionCheck::note(const std::string& text) {
    if (!llvm::is_contained(verdict.notes, text))
        verdict.notes.push_back(text);
}

void FunctionCheck::reportDisagreements(const Trial& trial, const Executable& executable,
                                        const Outcome& outcome, const Blame& blame) {
    // A wrong claim is made again at step after step, and spreads to all that depends on it.
    for (const auto& [disagreement, isRefuted] :
         {std::tie(outcome.withAnalysis, analysisIsRefuted_), std::tie(outcome.withMark, markIsRefuted_)})
        if (disagreement && !std::exchange(isRefuted, true)) {
            Finding finding = findingFor(executable, *disagreement);
            finding.input = trial.launch.input;
            report(std::move(finding), blame);
        }
}

bool FunctionCheck::mayRoundDifferently(const Executable& next) const {
    const bool keepsGraph = next.routines.front().edges.size() == latest_.routines.front().edges.size();
    return next.looseOperations != latest_.looseOperations || (latest_.mayReassociate && keepsGraph);
}

FunctionCheck::Fate FunctionCheck::judge(Trial& trial, const Executable& next, const Blame& blame,
                                         bool mayNarrow) {
    const Word budget = budgetFor(next, trial.expected);
    Outcome outcome = run(next, trial.launch, {.budget = budget});
    if (outcome.ending == Ending::Unsupported) {
        giveUp("after " + blame.step + ", " + describeStop(next, outcome, 0));
        return Fate::Fails;
    }
    const auto differenceFrom = [&](Outcome& expected) -> std::optional<Finding> {
        auto found = findDifference(expected, next, outcome);
        auto harmless = found ? runWhateverUndefIs(next, trial.launch, budget, &expected) : std::nullopt;
        if (!harmless)
            return found;
        note("some undef is masked away; it made no difference with any of the three values that were tried "
             "for it");
        // Such a run tests no claim of uniformity.
        harmless->withAnalysis = outcome.withAnalysis;
        harmless->withMark = outcome.withMark;
        outcome = std::move(*harmless);
        return std::nullopt;
    };
    std::optional<Finding> difference = differenceFrom(trial.expected);
    std::optional<Finding> regrouping;
    if (outcome.ending == Ending::Finished)
        regrouping = findRegrouping(trial.meetings, next, outcome.meetings);
    if (!difference && !regrouping) {
        reportDisagreements(trial, next, outcome, blame);
        trial.meetings = std::move(outcome.meetings);
        return Fate::Agrees;
    }

    if (mayNarrow) {
        note(blame.step + " may rely on how the function is called, so it was not compared across it");
        return Fate::Restarts;
    }
    const bool rewritesCalls = next.opaqueCalls != latest_.opaqueCalls;
    const Rules yardstick{rewritesCalls || mayRoundDifferently(next) ? Stance::Loose : Stance::Strict,
                          budget};
    if (yardstick.stance == Stance::Loose) {
        Outcome loose = run(latest_, trial.launch, yardstick);
        const bool isComparable = loose.ending == Ending::Finished;
        for (Outcome* each : {&loose, &outcome})
            std::erase_if(each->effects,
                          [&](const Effect& effect) { return rewritesCalls && effect.isIntrinsic; });
        if (isComparable)
            difference = differenceFrom(loose);
        if (!isComparable || (!difference && !regrouping)) {
            note(blame.step +
                 (mayRoundDifferently(next) ? " may round differently, so what depends on rounding"
                                            : " rewrites calls of unknown meaning, so what depends on them") +
                 " was not compared across it");
            return Fate::Restarts;
        }
    }
    if (const auto fresh = std::ranges::find_if(
            next.unknownCallees,
            [&](const auto& name) { return !llvm::is_contained(latest_.unknownCallees, name); });
        fresh != next.unknownCallees.end()) {
        giveUp(blame.step + " adds calls of " + *fresh + ", whose meaning is unknown");
        return Fate::Fails;
    }
    if (!regrouping) {
        reportWrong(*difference, trial.launch, next, yardstick, blame);
        return Fate::Fails;
    }
    // A lane that strays changes the company at convergent operations, and new company changes values. A
    // lane that runs alone tells which came first.
    for (LaneMask lanes = difference ? trial.launch.lanes : 0; lanes != 0; lanes &= lanes - 1) {
        Launch alone = trial.launch;
        alone.input.lanes = alone.lanes = lanes & -lanes;
        Outcome expected = run(latest_, alone, yardstick);
        if (expected.ending != Ending::Finished)
            continue;
        Outcome actual = run(next, alone, {.budget = budget});
        if (const auto wrong = findDifference(expected, next, actual)) {
            reportWrong(*wrong, alone, next, yardstick, blame);
            return Fate::Fails;
        }
    }
    regrouping->message += difference ? "; as a result, " + difference->message : "";
    regrouping->input = trial.launch.input;
    if (verdict.findings.empty() || verdict.findings.back().step != blame.step ||
        verdict.findings.back().kind != regrouping->kind)
        report(*regrouping, blame);
    return Fate::Restarts;
}

void FunctionCheck::reportWrong(Finding finding, const Launch& launch, const Executable& next,
                                const Rules& yardstick, const Blame& blame) {
    addProvenance(finding, latest_, next, launch, yardstick);
    finding.input = launch.input;
    report(std::move(finding), blame);
}

void FunctionCheck::judge(Executable next, const Blame& blame, bool mayNarrow) {
    const auto shapeOf = [](const Routine& routine) {
        return std::pair(
            llvm::map_to_vector(routine.parameters, [](const Slots& slots) { return slots.size(); }),
            routine.returnTypes.size());
    };
    if (shapeOf(next.routines.front()) != shapeOf(latest_.routines.front()))
        return giveUp(blame.step + " changes the function's signature");
    std::vector<Trial> trials = std::move(trials_);
    trials_.clear();
    for (Trial& trial : trials) {
        const Fate fate = judge(trial, next, blame, mayNarrow);
        // After the first bad pass, later ones would only be blamed for its work.
        if (fate == Fate::Fails)
            return giveUp({});
        if (fate == Fate::Restarts) {
            trial.expected = run(next, trial.launch, {Stance::Strict, budgetFor(next, trial.expected)});
            trial.meetings = std::move(trial.expected.meetings);
        }
        if (trial.expected.ending == Ending::Finished)
            trials_.push_back(std::move(trial));
        else
            std::erase(verdict.inputs, trial.launch.input);
    }
    latest_ = std::move(next);
    if (trials_.empty())
        giveUp("after " + blame.step + ", no input is left on which the function is defined");
}

} // namespace lanescope::check
