#include "views/export/report.h"

#include "core/client/session/llvm_command.h"
#include "core/model/failure_wording.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "views/export/own_paths.h"

#include <format>

namespace lanescope {
namespace {

/// A crowded step has its unchanged blocks folded and, if it is crowded even then, is shown as an overview.
Folding foldingOf(const Sides<State>& states, const Style& style, Focus focus) {
    constexpr int maxUnfoldedBlocks = 200;
    const bool isCrowded =
        states.after.counts.blocks > maxUnfoldedBlocks && states.before.level == states.after.level;
    Folding folding{.onlyChanged = style.onlyChanged || (isCrowded && focus == Focus::Changes)};
    if (style.isOverview || focus == Focus::Changes)
        folding.overviewAbove = style.isOverview ? 0 : maxUnfoldedBlocks;
    return folding;
}

void addOnce(std::vector<std::string>& lines, const std::string& line) {
    if (std::ranges::count(lines, line) == 0)
        lines.push_back(line);
}

std::vector<Slide> slidesOf(const FileComparison& comparison, const ComparedFunction& function,
                            const Style& style, bool isOneOfMany) {
    const int landing = function.landing();
    std::set<int> steps{function.steps->orderStep};
    if (landing != none)
        steps.insert(landing);
    for (const auto& own : function.findings)
        steps.insert(own.step);
    // Each pass that the remarks name, and the final code.
    int turns = 0;
    for (Similarity similarity = Similarity::Same; const StepPair& pair : function.steps->pairs)
        if (std::exchange(similarity, pair.similarity) != pair.similarity &&
            turns++ < ComparedFunction::maxListed)
            steps.insert(pair.steps.after);
    steps.insert(function.steps->pairs.back().steps.after);
    if (!isOneOfMany)
        for (const StepPair& pair : function.steps->pairs)
            steps.insert(pair.steps.after);
    std::vector<Slide> slides;
    const auto showing = [&](Side side, int step) {
        const Trace& trace = *function.traces[side];
        if (comparison.spec().keptText)
            return std::string();
        return llvmCommand(comparison.spec().paths[side], trace, *trace.findFunction(function.names[side]),
                           step)
            .toStdString();
    };
    for (const int step : steps) {
        Slide& slide = slides.emplace_back(
            slideOf(comparison, function, step, style, step == landing ? Focus::Whole : Focus::Changes));
        slide.command =
            showing(Side::Before, function.steps->baselineStep[step]) + '\n' + showing(Side::After, step);
        slide.isFirstShown = step == (landing == none ? *steps.rbegin() : landing);
        for (const auto& own : function.findings)
            if (own.step == step)
                slide.findings.emplace_back(own.side, own.finding);
    }
    return slides;
}

std::string commandFor(const Finding& finding, const QString& path, const Options& options,
                       const FunctionTrace& function) {
    return lanescopeCommand("check", path, options, function).toStdString() +
           (finding.input ? ' ' + optionsFor(*finding.input) : "");
}

void addOutcome(Chapter& chapter, const ComparisonSpec& spec, const ComparedFunction& function) {
    for (const auto& [finding, side, step] : function.findings)
        chapter.faults.push_back(
            {finding, side,
             !spec.hasOneText() ? spec.command(finding.input.value_or(WaveInput()))
                                : commandFor(finding, spec.paths[side], spec.options[side],
                                             *function.traces[side]->findFunction(function.names[side]))});
    if (const StepPair* first = function.steps ? function.steps->first(Similarity::TextDiffers) : nullptr)
        chapter.firstDifference = first->name;
    if (function.difference() != Difference::None && function.findings.empty())
        chapter.uncompared = function.steps ? function.inconclusiveReason : "its behaviour was not compared";
}

} // namespace

Picture Slide::build() const {
    Picture built = picture;
    if (!built.comparison)
        built.comparison = std::make_shared<const Comparison>(recipe);
    return built;
}

std::vector<const Chapter*> Report::worstFirst() const {
    std::vector<const Chapter*> sorted;
    std::ranges::transform(chapters, std::back_inserter(sorted), [](const Chapter& each) { return &each; });
    std::ranges::stable_sort(sorted, {},
                             [](const Chapter* each) { return std::tie(each->rank, each->title); });
    return sorted;
}

std::string Report::headline() const {
    const auto broken = std::ranges::count_if(chapters, &Chapter::isBroken);
    const auto fixed = std::ranges::count_if(chapters, &Chapter::isFixed);
    const auto same = std::ranges::count(chapters, Difference::None, &Chapter::difference);
    const auto open =
        std::ranges::count_if(chapters, [](const Chapter& each) { return !each.uncompared.empty(); });
    const auto others = std::ssize(chapters) - broken - fixed - same;
    const std::string all = "Of " + counted(std::ssize(chapters), "function") + ": ";
    const std::string refused =
        inputErrors.empty() ? "" : "; " + counted(std::ssize(inputErrors), "file") + " refused";
    if (!hasSteps)
        return all + std::format("{} changed; behaviour was not compared", others) + refused;
    return all +
           std::format("{} broken, {} fixed, {} otherwise changed; {} not compared in full", broken, fixed,
                       others, open) +
           refused;
}

void Report::append(const Report& other) {
    ownFolders << other.ownFolders;
    for (const std::string& version : other.versions)
        addOnce(versions, version);
    std::ranges::copy(other.problems, std::back_inserter(problems));
    std::ranges::copy(other.inputErrors, std::back_inserter(inputErrors));
    std::ranges::copy(other.chapters, std::back_inserter(chapters));
}

Slide slideOf(const Trace& trace, const FunctionTrace& function, Sides<int> steps, const Style& style,
              Focus focus) {
    const bool hasBefore = steps.before != steps.after;
    Folding folding =
        foldingOf({function.stateAfter(steps.before), function.stateAfter(steps.after)}, style, focus);
    folding.onlyChanged &= hasBefore;
    Slide slide{
        {{function.snapshotAfter(steps.before), function.snapshotAfter(steps.after)}, style.detail, folding},
        {nullptr, titleOf(trace, function), captionsOf(trace, function, steps), hasBefore, style.look},
        joined(summarize(function, steps.after))};
    slide.headline = slide.picture.headline();
    return slide;
}

Report reportOf(const QString& path, const Trace& trace, const FunctionTrace& function, int shown,
                const Verdict* verdict, const Style& style) {
    const Opened& opened = trace.opened().value();
    Chapter chapter{.title = function.info().demangled, .summary = "Not checked.", .remarks = opened.notes};
    if (verdict) {
        chapter.summary = describeVerdict(*verdict);
        for (const Warning& warning : verdict->warnings)
            chapter.remarks.push_back(describe(warning) + ". To see it: " +
                                      lanescopeCommand("run", path, opened.options, function).toStdString() +
                                      ' ' + optionsFor(warning.input.value_or(WaveInput())));
        if (verdict->findings.empty() && !verdict->inputs.empty())
            std::ranges::move(remarksOn(*verdict), std::back_inserter(chapter.remarks));
        for (const Finding& finding : verdict->findings)
            chapter.faults.push_back(
                {finding, Side::After, commandFor(finding, path, opened.options, function)});
    }
    for (int step = 0; step < function.stepCount(); ++step) {
        const bool matters =
            style.onlyGraphChanges ? function.changedGraphOrLevel(step) : function.changed(step);
        std::vector<std::pair<Side, Finding>> findings;
        for (const Chapter::Fault& fault : chapter.faults)
            if (fault.finding.function == function.info().name &&
                trace.findStep(function, fault.finding.step) == step)
                findings.emplace_back(Side::After, fault.finding);
        if ((step != 0 && step != shown && !matters && findings.empty()) || !function.snapshotAfter(step))
            continue;
        Slide& slide = chapter.slides.emplace_back(
            slideOf(trace, function, {function.stateBefore(step).step, step}, style,
                    step == shown || !findings.empty() ? Focus::Whole : Focus::Changes));
        slide.findings = std::move(findings);
        slide.command = llvmCommand(path, trace, function, step).toStdString();
        slide.isFirstShown = step == shown;
    }
    Report report{
        .title = path.section('/', -1).toStdString(),
        .versions = {joined({nameOfLlvm(opened), opened.triple, opened.processor, describeAnalysis(opened)})},
        .commands = {lanescopeCommand("check", path, opened.options, function).toStdString()},
        .chapters = {std::move(chapter)},
        .ownFolders = foldersAround({path, path}, opened.options)};
    if (trace.failure())
        report.problems.push_back(describe(trace, *trace.failure()));
    return report;
}

Slide slideOf(const FileComparison& comparison, const ComparedFunction& function, int step,
              const Style& style, Focus focus) {
    const Sides<int> steps{function.steps->baselineStep[step], step};
    const Sides<std::string> labels = comparison.spec().labels();
    Slide slide{.recipe = {.detail = style.detail,

                           .pairing = function.steps->pairing},
                .picture = {.title = function.demangled, .look = style.look},
                .remark = std::array{"the same", "text differs",
                                     "graph differs"}[static_cast<int>(function.steps->at(step).similarity)]};
    Sides<State> states;
    for (const Side side : bothSides) {
        const Trace& trace = *function.traces[side];
        const FunctionTrace& own = *trace.findFunction(function.names[side]);
        states[side] = own.stateAfter(steps[side]);
        slide.recipe.snapshots[side] = own.snapshotAfter(steps[side]);
        slide.picture.captions[side] = captionOf(trace, own, steps[side]);
        slide.picture.captions[side].sideLabel = labels[side];
        slide.picture.captions[side].lead = roleOf(slide.picture.captions[side], side);
    }
    slide.recipe.folding = foldingOf(states, style, focus);
    slide.graphsDiffer = function.steps->at(step).similarity == Similarity::GraphDiffers;
    slide.headline = slide.picture.captions.after.step;
    return slide;
}

void addToReport(Report& report, const FileComparison& comparison, const Style& style, bool isOneOfMany) {
    const std::string file = comparison.spec().paths.after.toStdString();
    for (const Side side : bothSides)
        report.ownFolders << foldersAround(comparison.spec().paths, comparison.spec().options[side]);
    report.ownFolders.removeDuplicates();
    if (!comparison.inputError().empty())
        return report.inputErrors.push_back(file + ": " + comparison.inputError());
    addOnce(report.versions, "Baseline: " + nameOfLlvm(comparison.opened(Side::Before)) +
                                 ". Patched: " + nameOfLlvm(comparison.opened(Side::After)) + '.');
    if (const Options& patched = comparison.spec().options.after; !patched.llvmSource.empty())
        if (const auto* engine = EnginePreparation::of(patched)->engine())
            for (const QString& note : engine->notes)
                addOnce(report.versions, note.toStdString());
    for (const ComparedFunction& function : comparison.functions()) {
        Chapter& chapter = report.chapters.emplace_back(
            Chapter{(isOneOfMany ? file.substr(file.rfind('/') + 1) + ", " : "") + function.demangled,
                    function.summary(), function.remarks()});
        chapter.rank = function.rank();
        chapter.difference = function.difference();
        chapter.metrics = function.metrics;
        const auto targetOf = [&](Side side) {
            return joined({comparison.opened(side).triple, comparison.opened(side).processor});
        };
        chapter.remarks.push_back(
            "For " +
            (targetOf(Side::Before) == targetOf(Side::After) ? "" : targetOf(Side::Before) + " against ") +
            targetOf(Side::After));
        addOutcome(chapter, comparison.spec(), function);
        if (!function.steps || (isOneOfMany && function.difference() == Difference::None))
            continue;
        chapter.slides = slidesOf(comparison, function, style, isOneOfMany);
        if (function.traces.before->opened()->origin != Opened::Origin::Linked ||
            function.traces.after->opened()->origin != Opened::Origin::Linked)
            addOnce(report.versions,
                    "In the baseline's graphs, " + describeAnalysis(*function.traces.before->opened()) +
                        "; in the patched ones, " + describeAnalysis(*function.traces.after->opened()) + '.');
    }
}

} // namespace lanescope
