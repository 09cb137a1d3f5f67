#include "core/engine/check/machine_comparison.h"

#include "core/engine/check/difference.h"
#include "core/engine/check/step_comparison.h"
#include "core/engine/exec/outcome_wording.h"

namespace lanescope::check {
namespace {

using namespace exec;

bool dropVolatileAccesses(Outcome& outcome) {
    return std::erase_if(outcome.events, [](const Event& event) {
               return event.kind == Event::Kind::VolatileLoad || event.kind == Event::Kind::VolatileStore;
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
    for (const Event& event : expected.events)
        if (event.kind == Event::Kind::Call)
            names.push_back(event.callee);
    const auto found = llvm::find_if(
        names, [&](llvm::StringRef name) { return !executable.externals.contains(name.drop_front()); });
    return found == names.end() ? "" : found->str();
}

MachineComparison::Result MachineComparison::compare(const machine::Executable& executable) {
    static const ResultUses nothing;
    Result result{.launch = input_.launch};
    std::optional<Outcome> actual;
    const auto compareWith = [&](Outcome& expected, const Launch& launch) {
        if (!actual || launch.input.lanes != result.launch.input.lanes)
            actual = run(executable, result.launch = launch, {.budget = budgetFor(executable)});
        result.finding.reset();
        if (actual->stop.ending == Ending::Unsupported)
            result.obstacle = describeStop(executable, launch, actual->stop, 0);
        else
            result.finding = findDifference(expected, executable, launch, *actual);
    };
    compareWith(input_.expected.outcome, input_.launch);
    if (const std::string callee = result.finding ? unknownCall(executable) : ""; !callee.empty())
        return {.obstacle = "the meaning of " + callee + " is unknown"};
    for (auto& [relaxations, bounded] : bounded_) {
        if (!result.finding)
            break;
        if (!bounded)
            bounded = boundedBy(relaxations);
        if (!bounded->reference)
            return {.boundedResults = &nothing};
        result.boundedResults = &bounded->reference->outcome.results;
        compareWith(bounded->reference->outcome, bounded->launch);
    }
    return result;
}

} // namespace lanescope::check
