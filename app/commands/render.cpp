#include "app/commands/commands.h"
#include "app/commands/json_output.h"
#include "app/commands/recorded_run.h"
#include "app/commands/workspace_input.h"
#include "core/client/session/file_check.h"
#include "core/client/session/source_file.h"
#include "core/client/workspace/workspace_file.h"
#include "views/export/export.h"

#include <QFileInfo>

namespace lanescope {
namespace {

int stepToShow(const Invocation& invocation, const Trace& trace) {
    if (!trace.opened())
        return none;
    const FunctionTrace& function = trace.function(trace.opened()->chosen);
    if (function.stepCount() == 0)
        return none;
    return invocation.step.empty() ? trace.stepThatMatters(function)
                                   : trace.findStep(function, invocation.step);
}

std::optional<Picture> pictureOf(const Invocation& invocation, const Trace& trace) {
    const int after = stepToShow(invocation, trace);
    if (after == none)
        return std::nullopt;
    const FunctionTrace& function = trace.function(trace.opened()->chosen);
    const int before = invocation.before.empty() ? function.stateBefore(after).step
                                                 : trace.findStep(function, invocation.before);
    if (before == none || !function.snapshotAfter(before) || !function.snapshotAfter(after))
        return std::nullopt;

    const Style style = invocation.style;
    const bool isGeometry = invocation.output.endsWith(".json", Qt::CaseInsensitive);
    return Picture{.comparison = std::make_shared<Comparison>(
                       Recipe{{function.snapshotAfter(before), function.snapshotAfter(after)},
                              style.detail,
                              {.onlyChanged = style.onlyChanged && !isGeometry,
                               .overviewAbove = style.isOverview ? std::optional(0) : std::nullopt}}),
                   .title = titleOf(trace, function),
                   .captions = captionsOf(trace, function, {before, after}),
                   .hasBefore = before != after,
                   .look = style.look};
}

/// All the steps that changed something, and for a page the findings too.
ExitCode renderReport(const Invocation& invocation) {
    auto source = readSource(invocation.path);
    if (const auto* failure = std::get_if<Failure>(&source))
        return reportError(failure->message);
    Request request{.source = std::get<Source>(std::move(source)),
                    .options = invocation.options,
                    .function = invocation.function,
                    .scope = Scope::Function,
                    .input = invocation.input};
    if (!invocation.step.empty())
        request.steps = {invocation.step};
    Recording recording(request, invocation.limit);
    recording.wait();
    const Trace& trace = recording.trace();
    if (const int shown = stepToShow(invocation, trace); shown != none) {
        const FunctionTrace& function = trace.function(trace.opened()->chosen);
        std::optional<Verdict> verdict;
        request.function = function.info().name;
        request.steps.clear();
        if (!invocation.allSteps) {
            FileCheck check(request, invocation.limit);
            check.wait();
            verdict = check.results().empty() ? Verdict{.inconclusiveReason = check.inputError()}
                                              : check.results().front().verdict;
        }
        const bool goesToFinding = invocation.step.empty() && verdict && !verdict->findings.empty();
        const int faulty = goesToFinding ? trace.findStep(function, verdict->findings.front().step) : none;
        const Report report = reportOf(invocation.path, trace, function, faulty == none ? shown : faulty,
                                       verdict ? &*verdict : nullptr, invocation.style);
        if (const auto problem =
                invocation.allSteps
                    ? exportSlides(report.title, pagesOf(report.chapters.front().slides), invocation.output)
                    : exportReport(report, invocation.output))
            return reportError(problem->toStdString());
    }
    if (invocation.json)
        printJson({{"output", invocation.output}}, trace);
    return conclude(recording);
}

/// With the findings of a check, the first of which it opens on unless a step was named.
ExitCode renderWorkspace(const Invocation& invocation) {
    auto source = readSource(invocation.path);
    if (const auto* failure = std::get_if<Failure>(&source))
        return reportError(failure->message);
    SavedWorkspace workspace = invocation.workspace.value_or(SavedWorkspace());
    SavedView& view = workspace.view = viewOf(invocation, workspace.view);
    view.kernel.source = std::make_shared<const Source>(std::get<Source>(std::move(source)));
    std::vector<std::string> steps{invocation.step, invocation.before};
    std::erase(steps, "");
    const auto recording =
        record(invocation, *view.kernel.source, Capture::Nothing, steps, /*oneFunction=*/true);
    const Trace& trace = recording->trace();
    // A kernel that crashes a pass is worth attaching too.
    if (!trace.opened() || (trace.failure() && trace.failure()->kind == Failure::Kind::BadInput))
        return conclude(*recording);
    view.function = trace.function(trace.opened()->chosen).info().name;
    view.kernel.takeBuildFlags(*trace.opened());
    FileCheck check({.source = *view.kernel.source,
                     .options = invocation.options,
                     .function = view.function,
                     .input = invocation.input},
                    invocation.limit);
    check.wait();
    view.check = SavedView::Check::Function;
    view.findings.clear();
    for (const CheckedFunction& checked : check.results())
        for (const Finding& finding : checked.verdict.findings)
            view.findings.push_back(SavedFinding::of(finding));
    if (const auto problem = writeWorkspace(invocation.output, workspace))
        return reportError(problem->toStdString());
    if (invocation.json)
        printJson({{"output", invocation.output}}, trace);
    return conclude(*recording);
}

ExitCode renderDeck(const Invocation& invocation) {
    if (!invocation.workspace || invocation.workspace->slides.empty())
        return reportError("--slides needs a workspace in which slides were kept");
    std::vector<Page> pages;
    for (const SavedSlide& slide : invocation.workspace->slides)
        pages.push_back({slide.title, slide.drawing});
    if (const auto problem = exportSlides(QFileInfo(invocation.output).completeBaseName().toStdString(),
                                          pages, invocation.output))
        return reportError(problem->toStdString());
    if (invocation.json)
        printJson({{"output", invocation.output}});
    return ExitCode::Done;
}

} // namespace

bool needsFonts(const Invocation& invocation) {
    const ExportFormat* format = exportFormatOf(invocation.output);
    return format && format->needsFonts;
}

ExitCode runRender(const Invocation& invocation) {
    if (invocation.output.isEmpty())
        return reportError("render needs a file to write: -o OUT.svg");
    if ((invocation.allSteps || invocation.exportsDeck) &&
        !invocation.output.endsWith(".pdf", Qt::CaseInsensitive))
        return reportError((invocation.allSteps ? "--all-steps" : "--slides") +
                           std::string(" writes a PDF: -o OUT.pdf"));
    if (invocation.exportsDeck)
        return renderDeck(invocation);
    if (isWorkspaceFile(invocation.output))
        return renderWorkspace(invocation);
    if (invocation.allSteps || invocation.output.endsWith(".html", Qt::CaseInsensitive))
        return renderReport(invocation);
    if (!exportFormatOf(invocation.output))
        return reportError(unknownFormatMessage(invocation.output).toStdString());

    std::vector<std::string> steps{invocation.step, invocation.before};
    std::erase(steps, "");
    const auto recording =
        record(invocation, invocation.step.empty() ? Capture::Everything : Capture::Selected, steps,
               /*oneFunction=*/true);
    QJsonObject report;
    if (const auto picture = pictureOf(invocation, recording->trace())) {
        if (const auto problem = exportPicture(*picture, invocation.output))
            return reportError(problem->toStdString());
        report = {{"output", invocation.output},
                  {"before", toQt(picture->captions.before.step)},
                  {"after", toQt(picture->captions.after.step)}};
    }
    if (invocation.json)
        printJson(report, recording->trace());
    return conclude(*recording);
}

} // namespace lanescope
