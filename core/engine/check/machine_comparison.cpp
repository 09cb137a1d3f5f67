#include "core/engine/check/machine_comparison.h"

#include "core/engine/check/difference.h"
#include "core/engine/check/machine_reference.h"
#include "core/engine/check/step_comparison.h"
#include "core/engine/exec/outcome_wording.h"

namespace lanescope::check {
namespace {

using namespace exec;

bool dropVolatileAccesses(Outcome& outcome) {
    return std::erase_if(outcome.events, [](const exec::Event& event) {
               return event.kind == exec::Event::Kind::VolatileLoad ||
                      event.kind == exec::Event::Kind::VolatileStore;
           }) > 0;
}

} // namespace

MachineComparison::MachineComparison(TestInput& input, const ir::Executable* ir)
    : hasVolatileAccesses(dropVolatileAccesses(input.expected.outcome)), input_(input), ir_(ir) {
    Relaxations allowed;
    for (const auto& added :
         {std::vector{Contraction, SignOfZero}, {Reassociation}, {Division, Approximation}}) {
        const Relaxations earlier = allowed;
        for (const Relaxation relaxation : added)
            allowed[relaxation] = ir && llvm::any_of(ir->functions(), [&](const ir::Function& each) {
                                      return each.relaxations[relaxation] != 0;
                                  });
        if (allowed != earlier)
            bounded_.emplace_back(allowed, std::nullopt);
    }
}

Word MachineComparison::budgetFor(const machine::Executable& executable) const {
    const Outcome& expected = input_.expected.outcome;
    // Selection may expand one operation into a loop over the lanes, or over the bits of a quotient.
    return 16 * maxLanes * (expected.steps + executable.size()) + expected.visits * executable.size();
}

ResultUses MachineComparison::resultsReached() const {
    const Word budget = check::budgetFor(*ir_, input_.expected.outcome);
    return rerunReference(*ir_, input_.launch, {.budget = budget}, input_.expected).outcome.results;
}

MachineComparison::Bounded MachineComparison::boundedBy(Relaxations relaxations) const {
    constexpr int maxNarrowings = 4;
    Bounded bounded{input_.launch};
    const Word budget = check::budgetFor(*ir_, input_.expected.outcome);
    for (int round = 0; round < maxNarrowings && bounded.launch.lanesOf(0) != 0; ++round) {
        Reference reference =
            rerunReference(*ir_, bounded.launch, {.budget = budget, .bounded = relaxations}, input_.expected);
        if (reference.isWhole()) {
            dropVolatileAccesses(reference.outcome);
            bounded.reference = std::move(reference);
            break;
        }
        if (!reference.outcome.hasFinished())
            break;
        bounded.launch.input.lanes = bounded.launch.lanesOf(0) & ~reference.outcome.droppedLanes;
    }
    return bounded;
}

/// The reference gave inline assembly, or such an intrinsic, a meaning that its instructions need not share.
std::string MachineComparison::unknownCall(const machine::Executable& executable) const {
    const Outcome& expected = input_.expected.outcome;
    std::vector<llvm::StringRef> names = expected.seededCalls;
    for (const exec::Event& event : expected.events)
        if (event.kind == exec::Event::Kind::Call)
            names.push_back(event.callee);
    const auto found = llvm::find_if(
        names, [&](llvm::StringRef name) { return !executable.externals.contains(name.drop_front()); });
    return found == names.end() ? "" : found->str();
}

std::optional<Finding> MachineComparison::differenceFromSelection(const machine::Executable& selected,
                                                                  const machine::Executable& executable,
                                                                  Outcome& actual) const {
    const Launch& launch = input_.launch;
    const Word budget = budgetFor(selected);
    // A plain run costs a fraction of a reference, and nearly always agrees.
    if (Outcome plain = run(selected, launch, {.budget = budget});
        !plain.hasFinished() || !findDifference(plain, executable, launch, actual))
        return std::nullopt;
    Reference reference = runAsReference(selected, launch, {.budget = budget});
    if (!reference.isWhole())
        return std::nullopt;
    openLike(reference.outcome, input_.expected.outcome);
    return findDifference(reference.outcome, executable, launch, actual);
}

MachineComparison::Result MachineComparison::compare(const MachineHistory& history,
                                                     const MachineHistory::Choice& choice) {
    static const ResultUses nothing;
    const machine::Executable executable = history.link(choice);
    Result result{.launch = input_.launch};
    Outcome whole = run(executable, input_.launch, {.budget = budgetFor(executable)});
    const auto compareWith = [&](Outcome& expected, const Launch& launch) {
        std::optional<Outcome> narrowed;
        if (launch.input.lanes != input_.launch.input.lanes)
            narrowed = run(executable, launch, {.budget = budgetFor(executable)});
        Outcome& actual = narrowed ? *narrowed : whole;
        result.launch = launch;
        result.finding.reset();
        if (actual.stop.ending == Ending::Unsupported)
            result.obstacle = describeStop(executable, launch, actual.stop, 0);
        else
            result.finding = findDifference(expected, executable, launch, actual);
    };
    compareWith(input_.expected.outcome, input_.launch);
    if (const std::string callee = result.finding ? unknownCall(executable) : ""; !callee.empty())
        return {.obstacle = "the meaning of " + callee + " is unknown"};
    for (auto& [relaxations, bounded] : bounded_) {
        if (!result.finding)
            break;
        if (!bounded)
            bounded = boundedBy(relaxations);
        result.boundedResults = bounded->reference ? &bounded->reference->outcome.results : &nothing;
        if (bounded->reference)
            compareWith(bounded->reference->outcome, bounded->launch);
        else
            result.finding.reset();
    }
    // Selection settles the rounding, so the intervals excuse no step after it.
    if (const MachineHistory::Choice selection = history.backToSelection(choice);
        result.boundedResults && !result.finding && result.obstacle.empty() && selection != choice) {
        result.launch = input_.launch;
        result.finding = differenceFromSelection(history.link(selection), executable, whole);
    }
    return result;
}

} // namespace lanescope::check
