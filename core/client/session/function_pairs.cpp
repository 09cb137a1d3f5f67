#include "core/client/session/function_pairs.h"

#include "core/model/code_text.h"
#include "core/model/step_selector.h"

#include <ranges>

namespace lanescope {
namespace {

/// The patched side's step at which a finding of either side shows.
int stepOf(const Finding& finding, Side side, const Trace& trace, const FunctionTrace& function,
           const TraceDiff& diff) {
    const int own = trace.findStep(function, finding.step);
    const int step = own == none ? function.stepCount() - 1 : own;
    if (side == Side::After)
        return step;
    const auto later = std::ranges::lower_bound(diff.baselineStep, step);
    return static_cast<int>(std::min(later, diff.baselineStep.end() - 1) - diff.baselineStep.begin());
}

bool isFinished(const Trace& trace) {
    return trace.opened()->origin == Opened::Origin::Finished;
}

/// Of IR and finished code. Another compiler may have inlined other functions.
void keepCommonGround(std::vector<ComparedFunction>& functions, Sides<const Trace*> traces) {
    std::erase_if(functions, [&](const ComparedFunction& each) {
        const Side side = each.names.after.empty() ? Side::Before : Side::After;
        return each.names[opposite(side)].empty() &&
               !traces[side]->findFunction(each.names[side])->info().isKernel;
    });
    for (ComparedFunction& function : functions) {
        function.isAcrossLevels = true;
        // The first is the count of blocks, of which the IR has others.
        for (auto&& [index, before, after] : std::views::zip(
                 std::views::iota(0), function.metrics.before.values, function.metrics.after.values))
            if (index == 0 || !before || !after)
                before = after = std::nullopt;
    }
}

} // namespace

std::vector<ComparedFunction> pairFunctions(Sides<const Trace*> traces, bool isOne) {
    std::vector<ComparedFunction> functions;
    std::unordered_map<std::string, std::size_t> positions;
    const bool arePartners =
        isOne || (traces.before->functions().size() == 1 && traces.after->functions().size() == 1);
    for (const Side side : {Side::After, Side::Before}) {
        const Trace& trace = *traces[side];
        const auto assembly = splitAssembly(trace.output() ? std::string_view(*trace.output()) : "");
        for (const FunctionTrace& function : trace.functions()) {
            if (isOne ? &function != &trace.function(trace.opened()->chosen) : function.info().isInternal)
                continue;
            const std::string& name = function.info().name;
            const auto [position, isNew] = positions.try_emplace(arePartners ? "" : name, functions.size());
            if (isNew)
                functions.push_back({.demangled = function.info().demangled});
            const auto own = assembly.find(plainName(name));
            functions[position->second].names[side] = name;
            if (!trace.failure())
                functions[position->second].metrics[side] =
                    Metrics::of(function, own == assembly.end() ? "" : own->second);
        }
    }
    // One side alone may take a function for the user's own.
    std::erase_if(functions, [&](const ComparedFunction& each) {
        const FunctionTrace* hidden =
            traces[each.names.after.empty() ? Side::After : Side::Before]->findFunction(each.name());
        return (each.names.before.empty() || each.names.after.empty()) && hidden && hidden->info().isInternal;
    });
    if (isFinished(*traces.before) != isFinished(*traces.after))
        keepCommonGround(functions, traces);
    return functions;
}

bool mayDifferUnseen(Sides<const Trace*> traces) {
    if (isFinished(*traces.before) || isFinished(*traces.after))
        return true;
    auto before = splitAssembly(traces.before->output().value());
    auto after = splitAssembly(traces.after->output().value());
    return std::ranges::any_of(traces.after->functions(), [&](const FunctionTrace& function) {
        const std::string name = plainName(function.info().name);
        return function.info().isInternal && before[name] != after[name];
    });
}

void compareSteps(ComparedFunction& compared, const Sides<Checks>& checks, const Verdicts& equivalences,
                  Side reference) {
    Sides<const Trace*> traces;
    Sides<const FunctionTrace*> functions;
    for (const Side side : bothSides) {
        const auto checked = checks[side].find(compared.names[side]);
        if (checked == checks[side].end())
            return;
        compared.traces[side] = checked->second.trace;
        const Trace& trace = *(traces[side] = checked->second.trace.get());
        functions[side] = trace.findFunction(compared.names[side]);
        if (functions[side]->stepCount() == 0)
            return;
        // A crash in another function has cost this one its metrics.
        if (compared.metrics[side] == Metrics() && trace.output())
            compared.metrics[side] = Metrics::of(
                *functions[side], splitAssembly(*trace.output())[plainName(compared.names[side])]);
    }
    const auto& [before, after] = compared.metrics;
    const Similarity ofText = before.codeHash == after.codeHash ? Similarity::Same : Similarity::TextDiffers;
    compared.steps = std::make_shared<const TraceDiff>(
        traces, functions, before.branchHash == after.branchHash ? ofText : Similarity::GraphDiffers);
    compared.verdict = checks.after.at(compared.names.after).verdict;
    if (const auto equivalence = equivalences.find(compared.names.before);
        equivalence != equivalences.end()) {
        compared.inconclusiveReason = equivalence->second.inconclusiveReason;
        for (const Finding& finding : equivalence->second.findings)
            compared.findings.push_back({finding, opposite(reference), 0});
        // What counts is how far the two inputs were compared with each other.
        Verdict own = std::exchange(*compared.verdict, equivalence->second);
        if (equivalence->second.level == Level::Ir) {
            compared.verdict->through = own.through;
            compared.verdict->level = own.level;
        }
        compared.verdict->warnings = std::move(own.warnings);
    }
    // Each side is compared with its own input, so they part where only one of them departs from that.
    for (const Side side : {Side::After, Side::Before}) {
        const Verdict& own = checks[side].at(compared.names[side]).verdict;
        const Verdict& other = checks[opposite(side)].at(compared.names[opposite(side)]).verdict;
        // Beside finished code, only the two inputs are of interest, and not what llc would make of the
        // other.
        if (compared.isAcrossLevels && !isFinished(*traces[side]))
            continue;
        if (compared.inconclusiveReason.empty() && !isFinished(*traces[side]))
            compared.inconclusiveReason = own.inconclusiveReason;
        for (const std::string& note : own.notes)
            if (std::ranges::count(compared.verdict->notes, note) == 0)
                compared.verdict->notes.push_back(note);
        for (const Finding& finding : own.findings)
            if (std::ranges::none_of(other.findings, [&](const Finding& each) {
                    return each.kind == finding.kind && isSamePass(each.pass, finding.pass);
                }))
                compared.findings.push_back(
                    {finding, side, stepOf(finding, side, *traces[side], *functions[side], *compared.steps)});
        if (compared.inconclusiveReason.empty() && !own.findings.empty() && compared.findings.empty() &&
            side == Side::Before)
            compared.inconclusiveReason = "both sides have a finding at " + own.findings.front().pass;
    }
    std::ranges::sort(compared.findings, {}, [](const auto& each) {
        return std::tuple(each.finding.isOnlyPoison, each.step, each.side, each.finding.kind);
    });
}

} // namespace lanescope
