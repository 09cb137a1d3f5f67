#include "app/commands/commands.h"
#include "app/commands/comparison_output.h"
#include "app/commands/json_output.h"
#include "app/commands/progress_line.h"
#include "core/client/session/in_parallel.h"
#include "core/client/session/profile_run.h"
#include "core/model/step_selector.h"
#include "core/model/wording.h"
#include "views/export/export.h"

#include <QFileInfo>
#include <QJsonArray>

#include <iostream>
#include <ranges>

namespace lanescope {
namespace {

ExitCode exitCodeOf(const std::vector<ComparedRow>& rows, Difference failsFrom, qsizetype errors,
                    int interrupted) {
    if (std::ranges::any_of(rows,
                            [&](const ComparedRow& row) { return row.function.difference() >= failsFrom; }))
        return ExitCode::Found;
    if (errors > 0)
        return errors > interrupted ? ExitCode::BadInput : ExitCode::Undecided;
    const auto isUndecided = [&](const ComparedRow& row) {
        return (failsFrom == Difference::Behaviour || row.function.isAcrossLevels) &&
               verdictOf(row.function) == Verdict::Kind::Inconclusive;
    };
    return std::ranges::any_of(rows, isUndecided) ? ExitCode::Undecided : ExitCode::Done;
}

/// Gives nothing after reporting an error.
std::optional<std::vector<ComparisonSpec>> specsOf(const Invocation& invocation) {
    std::vector<ComparisonSpec> specs;
    const ComparisonSpec& given = invocation.spec.value();
    for (const QString& path :
         given.paths.before == given.paths.after ? invocation.paths : QStringList(given.paths.after)) {
        const std::vector<ComparisonSpec> found =
            ComparisonSpec{{given.paths.before == given.paths.after ? path : given.paths.before, path},
                           given.options}
                .perFile();
        if (found.empty())
            return reportError("there is no kernel in " + path.toStdString()), std::nullopt;
        specs.insert(specs.end(), found.begin(), found.end());
    }
    return specs;
}

/// Unasked, only where that adds little to the wait.
bool wantsProfiles(const Invocation& invocation, const FileComparison& comparison,
                   const ComparedFunction& function, bool isAlone) {
    constexpr int mostInstructions = 10'000;
    if (function.names.before.empty() || function.names.after.empty() ||
        function.difference() == Difference::None || !function.metrics.before.codeHash ||
        !function.metrics.after.codeHash)
        return false;
    const bool isLinked = std::ranges::all_of(
        bothSides, [&](Side side) { return comparison.request(side).options.llvm.empty(); });
    return invocation.profiles || (isAlone && isLinked && !invocation.onlySummary && !invocation.bisects &&
                                   function.metrics.after.instructions() <= mostInstructions);
}

void addProfiles(const Invocation& invocation, const FileComparison& comparison, ComparedRow& row) {
    Sides<Request> requests{comparison.request(Side::Before), comparison.request(Side::After)};
    for (const Side side : bothSides) {
        requests[side].function = row.function.names[side];
        requests[side].steps = {std::string(assemblyStepName)};
        requests[side].choosesInput = !invocation.hasSeed;
        row.sources[side] = SourceLines(requests[side].source);
    }
    ProfileRun run(requests.before, requests.after, invocation.limit);
    run.wait();
    if (run.errorText().empty())
        row.profiles = {run.report(Side::Before), run.report(Side::After)};
    else
        reportError("note: " + row.function.name() + " has no profiles: " + run.errorText());
}

} // namespace

ExitCode runCompare(const Invocation& invocation) {
    const auto specs = specsOf(invocation);
    if (!specs)
        return ExitCode::BadInput;
    const bool isMany = specs->size() > 1 || QFileInfo(invocation.path).isDir();
    const bool writesPage = invocation.output.endsWith(".html", Qt::CaseInsensitive) ||
                            invocation.output.endsWith(".md", Qt::CaseInsensitive);
    if (!invocation.output.isEmpty() && !writesPage &&
        (isMany || invocation.onlySummary || !exportFormatOf(invocation.output)))
        return reportError("compare writes -o OUT.html, -o OUT.md or, of one file's steps, a picture");
    using Depth = FileComparison::Depth;
    const Depth ofSteps = isMany ? Depth::StepsIfDifferent : Depth::Steps;
    const Depth depth = invocation.onlySummary ? Depth::Metrics : ofSteps;

    // A page, a picture and JSON show the steps themselves.
    const Dumps dumps =
        invocation.output.isEmpty() && !invocation.json ? Dumps::Checkpoints : Dumps::Everything;

    Report report{.title = (invocation.paths.size() > 1 ? ComparisonSpec{{}, invocation.spec->options}
                                                        : *invocation.spec)
                               .title(),
                  .commands = {invocation.commandLine},
                  .hasSteps = !invocation.onlySummary};
    std::vector<ComparedRow> rows;
    QJsonArray errors;
    ProgressLine progress;
    std::size_t started = 0;
    std::size_t done = 0;
    int interrupted = 0;
    runInParallel<FileComparison>(
        [&]() -> std::unique_ptr<FileComparison> {
            if (started == specs->size())
                return nullptr;
            return std::make_unique<FileComparison>((*specs)[started++], invocation.function,
                                                    invocation.input, depth, invocation.limit, std::nullopt,
                                                    dumps);
        },
        [&](const FileComparison& comparison) {
            progress.clear();
            const std::string file = comparison.spec().paths.after.toStdString();
            if (!comparison.inputError().empty())
                reportFileError(file, comparison.inputError(), errors);
            interrupted += comparison.isInterrupted();
            if (comparison.inputError().empty() && (comparison.opened(Side::Before).lacksDeviceCode ||
                                                    comparison.opened(Side::After).lacksDeviceCode)) {
                reportFileError(file,
                                "some of its device code did not compile, and was not compared; 'lanescope "
                                "check' says which",
                                errors);
                ++interrupted;
            }
            const bool isOneOfMany = isMany || comparison.functions().size() > 1;
            const std::size_t firstRow = rows.size();
            const std::size_t firstChapter = report.chapters.size();
            for (const ComparedFunction& function : comparison.functions())
                if (rows.push_back({file, function});
                    wantsProfiles(invocation, comparison, function, !isOneOfMany))
                    addProfiles(invocation, comparison, rows.back());
            if (!invocation.output.isEmpty())
                addToReport(report, comparison, invocation.style, isOneOfMany);
            for (const auto& [row, chapter] : std::views::zip(
                     rows | std::views::drop(firstRow), report.chapters | std::views::drop(firstChapter)))
                if (row.profiles.after)
                    chapter.price = describePrice(*row.profiles.before, *row.profiles.after);
            if (++done < specs->size())
                progress.show("Compared " + std::to_string(done) + " of " +
                              counted(std::ssize(*specs), "file"));
        });
    std::ranges::sort(rows, {}, [](const ComparedRow& row) {
        return std::tuple(row.function.rank(), row.file, row.function.name());
    });

    if (invocation.json) {
        QJsonArray results;
        for (const ComparedRow& row : rows)
            results.append(toJson(row));
        printJson({{"results", results}, {"errors", errors}});
    } else if (!rows.empty()) {
        printComparison(rows, *invocation.spec, invocation.onlySummary, errors.size());
    }
    if (!invocation.output.isEmpty() && !rows.empty())
        if (const auto problem = exportReport(report, invocation.output))
            return reportError(problem->toStdString());
    return std::cout.flush() ? exitCodeOf(rows, invocation.failsFrom, errors.size(), interrupted)
                             : reportError("cannot write to standard output");
}

} // namespace lanescope
