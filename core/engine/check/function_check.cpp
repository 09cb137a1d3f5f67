#include "core/engine/check/function_check.h"

#include "core/model/finding_wording.h"
#include "core/model/invariant.h"
#include "core/model/wording.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lanescope::check {
namespace {

using namespace exec;

/// Those that were reached and not compared, in order.
std::vector<Location> uncomparedResults(const ir::Executable& executable, const ResultUses& results) {
    std::vector<Location> locations;
    for (const auto& [key, use] : results)
        if (!use.isCompared() && executable.at(Location::fromKey(key)).isResult)
            locations.push_back(Location::fromKey(key));
    std::ranges::sort(locations, {}, &Location::key);
    return locations;
}

/// "the store at line 7, and 2 other results".
std::string describeResults(const ir::Executable& executable, llvm::ArrayRef<Location> results) {
    const std::string& name = executable.at(results.front()).name;
    const bool isOpcode = !name.starts_with('%') && !name.starts_with('@');
    return (isOpcode ? "the " : "") + name + ' ' + placeOf(executable.describe(results.front())) +
           (results.size() > 1 ? " and " + counted(std::ssize(results) - 1, "other result") : "");
}

/// What a callee returns stays within the program.
int countResults(const ir::Executable& executable) {
    int count = 0;
    for (const ir::Function& function : executable.functions())
        for (const ir::BasicBlock& block : function.blocks)
            for (int index = block.firstInstruction; index < block.endInstruction; ++index)
                count += function.instructions[index].isResult &&
                         (&function == &executable.entry() || index != block.terminator() ||
                          block.exit != ir::BasicBlock::Exit::Return);
    return count;
}

} // namespace

llvm::Expected<std::unique_ptr<FunctionCheck>> FunctionCheck::start(ir::Executable original,
                                                                    Signature signature, WaveInput given,
                                                                    const Blame& blame, Effort effort) {
    if (auto launch = Launch::create(signature, given); !launch)
        return launch.takeError();
    auto check = std::make_unique<FunctionCheck>();
    check->signature_ = std::move(signature);
    check->given_ = std::move(given);
    check->effort_ = effort;
    check->latest_ = std::move(original);
    Inputs inputs = searchInputs(check->latest_, check->signature_, check->given_, effort);
    check->describeCoverage(inputs);
    check->describeResults(inputs);
    check->adopt(std::move(inputs), blame);
    return check;
}

void FunctionCheck::describeCoverage(const Inputs& inputs) {
    const ir::Function& entry = latest_.entry();
    for (const ir::BasicBlock& block : entry.blocks)
        for (int edge = block.firstEdge; edge < block.endEdge; ++edge) {
            verdict.edges += entry.edges[edge].isPossible;
            if (entry.edges[edge].isPossible && !inputs.isCovered[edge])
                verdict.untakenEdges.emplace_back(block.name, entry.blocks[entry.edges[edge].to].name);
        }
    for (const TestInput& input : inputs.kept) {
        verdict.inputs.push_back(input.launch.input);
        verdict.lanes = std::max(verdict.lanes, std::popcount(input.launch.lanesOf(0)));
        verdict.waves = std::max(verdict.waves, input.launch.waveCount());
    }
    verdict.warnings = inputs.warnings;
    if (inputs.narrowed > 0)
        note("lanes were left out of " + counted(inputs.narrowed, "input") + "; on the first, " +
             inputs.droppedLanes);
    // Inputs that steer clear of it would make for a clean verdict on half the function.
    markInconclusive(inputs.unsupported);
    if (inputs.kept.empty())
        markInconclusive("no input was found on which the original is defined and ends; on the first, " +
                         inputs.obstacle + ". --arg, --workgroup and --lanes give one");
}

void FunctionCheck::describeResults(const Inputs& inputs) {
    const std::vector<Location> uncompared = uncomparedResults(latest_, inputs.results);
    verdict.results = countResults(latest_);
    comparedInInput_ = verdict.comparedResults =
        static_cast<int>(llvm::count_if(inputs.results, [&](const auto& each) {
            return each.second.isCompared() && latest_.at(Location::fromKey(each.first)).isResult;
        }));
    if (verdict.results == 0)
        return note("the function has no result, so only the way it ends was compared");
    const std::string obstacle = inputs.obstacle.empty() ? "" : "; on one input, " + inputs.obstacle;
    if (!uncompared.empty())
        markInconclusive("no input gave " + check::describeResults(latest_, uncompared) +
                         " a value that is free of poison, races and uninitialized memory" + obstacle +
                         ". --arg and --workgroup give other inputs");
    if (verdict.comparedResults == 0)
        markInconclusive("no input reached a result" + obstacle +
                         ". --arg and --workgroup give other inputs");
    const bool isFixed = !given_.arguments.empty() || given_.lanes != allLanes;
    if (2 * verdict.takenEdges() < verdict.edges && !isFixed)
        markInconclusive("the inputs took only " + std::to_string(verdict.takenEdges()) + " of " +
                         counted(verdict.edges, "edge") + obstacle + ". --arg gives inputs that go further");
}

void FunctionCheck::adopt(Inputs inputs, const Blame& blame) {
    reportUnsoundClaims(inputs.unsoundClaims, blame);
    reference_ = latest_;
    inputs_ = std::move(inputs.kept);
    records_.clear();
    for (TestInput& input : inputs_)
        records_.push_back(StepRecord::of(input.expected.outcome));
}

void FunctionCheck::renewReferences() {
    Inputs renewed;
    for (TestInput& input : inputs_) {
        const Word budget = budgetFor(latest_, input.expected.outcome);
        input.expected = runReference(latest_, input.launch, {.budget = budget});
        if (const LaneMask rest = input.launch.lanesOf(0) & ~input.expected.outcome.droppedLanes;
            !input.expected.isWhole() && rest != 0) {
            input.launch.input.lanes = rest;
            input.expected = runReference(latest_, input.launch, {.budget = budget});
        }
        if (input.expected.isWhole())
            renewed.kept.push_back(std::move(input));
    }
    if (const auto lost = std::ssize(inputs_) - std::ssize(renewed.kept); lost > 0)
        note("later steps were compared on fewer inputs, as the new reference is undefined on some");
    adopt(std::move(renewed), {});
}

void FunctionCheck::report(Finding finding, const Blame& blame) {
    finding.function = blame.function;
    finding.pass = blame.pass;
    finding.step = blame.step;
    if (finding.input)
        finding.input->wave = finding.wave;
    std::vector<Finding>& all = verdict.findings;
    const auto place =
        finding.isOnlyPoison ? all.end() : std::ranges::find(all, true, &Finding::isOnlyPoison);
    all.insert(place, std::move(finding));
}

void FunctionCheck::markInconclusive(const std::string& reason) {
    if (verdict.inconclusiveReason.empty())
        verdict.inconclusiveReason = reason;
}

void FunctionCheck::giveUp(const std::string& reason) {
    markInconclusive(reason);
    inputs_.clear();
    records_.clear();
    reference_ = latest_ = {};
}

void FunctionCheck::note(const std::string& text) {
    if (!llvm::is_contained(verdict.notes, text))
        verdict.notes.push_back(text);
}

void FunctionCheck::reportUnsoundClaims(const std::array<std::optional<Finding>, 2>& findings,
                                        const Blame& blame) {
    // A wrong claim is made again at step after step, and spreads to all that depends on it.
    for (const auto [finding, isRefuted] : llvm::zip(findings, isRefuted_))
        if (finding && !isRefuted) {
            isRefuted = true;
            report(*finding, blame);
        }
}

void FunctionCheck::noteBoundedResults(const ResultUses& results, bool rewritesCalls,
                                       const std::string& step) {
    const std::vector<Location> lost = uncomparedResults(latest_, results);
    if (lost.empty())
        return note(step + (rewritesCalls
                                ? " rewrites calls of unknown meaning; what depends on them was not "
                                  "compared across it"
                                : " rounds differently, within what LLVM allows"));
    verdict.comparedResults =
        std::clamp(comparedInInput_ - static_cast<int>(lost.size()), 0, verdict.comparedResults);
    markInconclusive(step +
                     (rewritesCalls ? " rewrites calls of unknown meaning" : " may round differently") +
                     ", which leaves " + check::describeResults(latest_, lost) + " open on every input" +
                     (rewritesCalls ? ". Link the library that defines them" : ". --arg gives other inputs"));
}

void FunctionCheck::commit(StepComparison& comparison, ir::Executable next, const Blame& blame) {
    if (!comparison.obstacle.empty())
        return giveUp(blame.step + ' ' + comparison.obstacle);
    reportUnsoundClaims(comparison.unsoundClaims, blame);
    if (comparison.masksUndef)
        note("some undef is masked away; it made no difference with any of the three values that were tried "
             "for it");
    if (comparison.wasNarrowed)
        note(blame.step +
             " may rely on how the function is called, so it was compared across it only in its callers");
    if (comparison.boundedResults && !comparison.finding)
        noteBoundedResults(*comparison.boundedResults, comparison.relaxations[LibraryCall], blame.step);
    if (comparison.finding)
        report(*comparison.finding, blame);
    latest_ = std::move(next);
    if (!comparison.needsNewReference) {
        records_ = std::move(comparison.records);
        for (const auto [input, better] : llvm::zip(inputs_, comparison.betterReferences))
            if (better)
                input.expected = std::move(*better);
        return;
    }
    // Later steps are compared with what this one left, so that they are not blamed for its work. After a
    // fault it may hang or be undefined on the inputs so far.
    if (effort_ == Effort::ForOneStep)
        return;
    if (comparison.finding && comparison.finding->kind != Finding::Kind::LaneSet) {
        Inputs inputs = searchInputs(latest_, signature_, given_, effort_);
        inputs.unsoundClaims = {};
        adopt(std::move(inputs), blame);
    } else {
        renewReferences();
    }
    if (inputs_.empty())
        giveUp("after " + blame.step + ", no input is left on which the function is defined and ends");
}

bool FunctionCheck::keepsSignature(const ir::Executable& next) const {
    const auto shapeOf = [](const ir::Function& function) {
        return std::pair(
            llvm::map_to_vector(function.parameters, [](const ir::Slots& slots) { return slots.size(); }),
            function.returnTypes.size());
    };
    return shapeOf(next.entry()) == shapeOf(latest_.entry());
}

void FunctionCheck::judge(ir::Executable next, const Blame& blame) {
    invariant(isRunning() && records_.size() == inputs_.size(),
              "a step is judged on inputs that each have a record");
    if (!keepsSignature(next))
        return giveUp(blame.step + " changes the function's signature");
    StepComparison comparison({reference_, latest_, next, blame.mayNarrow}, inputs_, records_);
    commit(comparison, std::move(next), blame);
}

bool FunctionCheck::acceptIfRight(const ir::Executable& next, const Blame& last) {
    if (!keepsSignature(next))
        return false;
    StepComparison comparison({reference_, latest_, next, false}, inputs_, records_);
    for (const auto [finding, isRefuted] : llvm::zip(comparison.unsoundClaims, isRefuted_))
        if (finding && !isRefuted)
            return false;
    if (comparison.finding || !comparison.obstacle.empty())
        return false;
    commit(comparison, next, last);
    return true;
}

} // namespace lanescope::check
