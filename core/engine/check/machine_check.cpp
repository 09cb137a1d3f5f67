#include "core/engine/check/machine_check.h"

#include "core/engine/check/machine_provenance.h"
#include "core/engine/check/machine_reference.h"
#include "core/engine/exec/machine/waits.h"
#include "core/model/wording.h"

namespace lanescope::check {

using namespace exec;

MachineCheck::MachineCheck(FunctionCheck& check, const MachineHistory& history)
    : check_(check), history_(history) {
    for (TestInput& input : check.inputs())
        comparisons_.emplace_back(input, history.ir.get());
}

void MachineCheck::takeReferenceFrom(const MirInput& input) {
    const Choice first(history_.functions.size());
    if (std::string obstacle; check_.verdict.comparedResults > 0 && !findFault(first, obstacle))
        return;
    comparisons_.clear();
    check_.inputs() = takeAsReference(history_.link(first), input.signature, input.given, check_.verdict);
    for (TestInput& each : check_.inputs())
        comparisons_.emplace_back(each, nullptr);
}

std::optional<MachineCheck::Fault> MachineCheck::findFault(const Choice& choice, std::string& obstacle,
                                                           ResultUses* results) {
    std::vector<const ResultUses*> bounded;
    for (MachineComparison& comparison : comparisons_) {
        MachineComparison::Result result = comparison.compare(history_, choice);
        if (result.finding)
            return Fault{&comparison, std::move(result), choice};
        obstacle = obstacle.empty() ? result.obstacle : obstacle;
        bounded.push_back(result.boundedResults);
    }
    if (!results || llvm::count(bounded, nullptr) == std::ssize(bounded))
        return std::nullopt;
    isBounded_ = true;
    for (const auto [comparison, compared] : llvm::zip(comparisons_, bounded)) {
        const ResultUses reached = comparison.resultsReached();
        for (const Word location : llvm::make_first_range(reached))
            (*results)[location].add((compared ? *compared : reached).lookup(location));
    }
    return std::nullopt;
}

/// Gives whether some step of the function is right, with the others as they are.
bool MachineCheck::walkBack(Fault& fault, std::size_t function) const {
    fault.function = function;
    for (Choice choice = fault.choice; choice[function]-- > 0;) {
        MachineComparison::Result result = fault.comparison->compare(history_, choice);
        if (!result.obstacle.empty()) {
            fault.skipped = result.obstacle;
        } else if (!result.finding) {
            fault.good = choice[function];
            return true;
        } else {
            fault = {fault.comparison, std::move(result), choice, function};
        }
    }
    return false;
}

void MachineCheck::blame(Fault fault) {
    // Callees go first, as an early step of their caller has no use for the registers that they may clobber.
    std::vector<Fault> earliest(history_.functions.size(), fault);
    std::size_t function = earliest.size();
    while (function > 0 && !walkBack(earliest[function - 1], function - 1))
        --function;
    fault = earliest[std::max<std::size_t>(function, 1) - 1];
    // With no step right, selection is to blame, in the function that makes the first wrong value.
    for (std::size_t callee = 1; function == 0 && callee < earliest.size(); ++callee)
        fault.choice[callee] = earliest[callee].choice[callee];
    Finding finding = fault.result.finding.value_or(Finding());
    finding.input = fault.result.launch.input;
    Choice before = fault.choice;
    before[fault.function] = fault.good.value_or(0);
    const machine::Executable wrong = history_.link(fault.choice);
    const std::optional right = fault.good ? std::optional(history_.link(before)) : std::nullopt;
    addMachineProvenance(finding, wrong, right ? &*right : nullptr, *history_.ir, fault.result.launch,
                         fault.comparison->budgetFor(wrong));
    for (const auto [index, each] : llvm::enumerate(wrong.functions()))
        if (function == 0 && each->name == finding.location.function)
            fault.function = index;
    const MachineStep& step = history_.functions[fault.function][fault.choice[fault.function]];
    if (!fault.skipped.empty())
        check_.note("the fault may lie in a step just before " + step.blame.step + ", where " +
                    fault.skipped);
    report(std::move(finding), step);
}

void MachineCheck::report(Finding finding, const MachineStep& step) {
    finding.level = step.level;
    check_.report(std::move(finding), step.blame);
}

void MachineCheck::judgeEarlierSteps() {
    const std::vector<MachineStep>& steps = history_.functions.front();
    std::string firstObstacle;
    int unrun = 0;
    Choice choice = history_.lastSteps();
    for (choice.front() = 0; choice.front() + 1 < steps.size(); ++choice.front()) {
        std::string obstacle;
        if (auto fault = findFault(choice, obstacle))
            return blame(std::move(*fault));
        if (!obstacle.empty() && unrun++ == 0)
            firstObstacle = steps[choice.front()].blame.step + ", " + obstacle;
    }
    if (unrun > 0)
        check_.note(counted(unrun, "step") + " of machine code could not be run; after " + firstObstacle);
}

bool MachineCheck::checkWaits() {
    for (const auto [index, steps] : llvm::enumerate(history_.functions)) {
        const bool isCalled = index > 0 || history_.abi.kind == machine::Abi::Kind::Callable;
        const auto missingIn = [&](const MachineStep& step) {
            return step.hasWaits ? machine::findMissingWait(*step.code(), isCalled) : std::nullopt;
        };
        const auto right = std::find_if(steps.rbegin(), steps.rend(),
                                        [&](const MachineStep& step) { return !missingIn(step); });
        const auto missing = right == steps.rbegin() ? std::nullopt : missingIn(*right.base());
        if (!missing)
            continue;
        Choice choice = history_.lastSteps();
        choice[index] = right.base() - steps.begin();
        const machine::Executable executable = history_.link(choice);
        const auto describe = [&](int instruction) {
            return executable.describe({executable.functions()[index]->symbol, instruction});
        };
        report({.kind = Finding::Kind::MissingWait,
                .symptom =
                    symptom::MissingWait{
                        missing->registerName.str(), missing->counter.str(), missing->overwrites,
                        missing->load == none ? std::nullopt : std::optional(describe(missing->load))},
                .location = describe(missing->instruction)},
               *right.base());
        return false;
    }
    return true;
}

bool MachineCheck::judge(bool runsEveryStep) {
    Verdict& verdict = check_.verdict;
    const MachineStep& last = history_.functions.front().back();
    const std::string subject =
        last.level == Level::Assembly ? "the assembly" : "the machine code after " + history_.lastPass;
    std::string obstacle;
    ResultUses results;
    std::optional<Fault> fault = findFault(history_.lastSteps(), obstacle, &results);
    const bool isRight = checkWaits() && !fault;
    if (obstacle.empty() || fault) {
        verdict.through = history_.lastPass;
        verdict.level = last.level;
    }
    if (fault)
        blame(std::move(*fault));
    else if (!obstacle.empty())
        check_.markInconclusive("in " + subject + ", " + obstacle);
    else if (isBounded_)
        check_.noteBoundedResults(results, false, subject);
    if (isRight && runsEveryStep)
        judgeEarlierSteps();
    if (llvm::any_of(comparisons_, [](const MachineComparison& each) { return each.hasVolatileAccesses; }))
        check_.note("in machine code, volatile accesses were compared only by the memory that they leave");
    return isRight || history_.hasEveryStep;
}

} // namespace lanescope::check
