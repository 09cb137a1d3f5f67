#include "app/commands/commands.h"
#include "app/commands/progress_line.h"
#include "app/commands/shared.h"
#include "app/commands/verdict_output.h"
#include "core/client/in_parallel.h"
#include "core/client/source_file.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "views/export/export.h"

#include <QFileInfo>
#include <QJsonArray>

#include <iomanip>
#include <iostream>

namespace lanescope {
namespace {

struct Row {
    std::string file;
    ComparedFunction function;
};

QJsonObject toJson(const Figures& figures) {
    QJsonObject object;
    for (std::size_t figure = 0; figure < figureCount; ++figure)
        object[allFigures()[figure].key] =
            figures.values[figure] ? QJsonValue(*figures.values[figure]) : QJsonValue();
    return object;
}

void addSteps(const ComparedFunction& function, QJsonObject& object) {
    QJsonArray steps;
    for (const StepPair& pair : function.steps->pairs)
        if (pair.likeness != Likeness::Same)
            steps.append(
                QJsonObject{{"step", toQt(pair.name)},
                            {"difference", pair.likeness == Likeness::GraphDiffers ? "graph" : "text"}});
    QJsonArray moves;
    for (const MovedBlock& move : function.steps->moves)
        moves.append(QJsonObject{{"block", toQt(move.name)},
                                 {"move", std::array{"", "reordered", "entered-cycle",
                                                     "left-cycle"}[static_cast<int>(move.shift)]},
                                 {"convergent_hazard", move.isHazard}});
    object["steps"] = steps;
    object["moves"] = moves;
    if (function.landing() != none)
        object["first_difference"] = toQt(function.steps->at(function.landing()).name);
}

Verdict::Kind verdictOf(const ComparedFunction& function) {
    if (!function.findings.empty())
        return Verdict::Kind::Finding;
    const bool isKnown =
        function.difference() == Difference::None || (function.steps && function.doubt.empty());
    return isKnown ? Verdict::Kind::Clean : Verdict::Kind::Inconclusive;
}

QJsonObject toJson(const Row& row) {
    const ComparedFunction& function = row.function;
    QJsonArray findings;
    for (const auto& own : function.findings) {
        QJsonObject finding = lanescope::toJson(own.finding);
        finding["side"] = own.side == Side::Before ? "baseline" : "patched";
        findings.append(finding);
    }
    QJsonObject object{{"file", toQt(row.file)},
                       {"function", toQt(function.name())},
                       {"verdict", toQt(nameOf(verdictOf(function)))},
                       {"difference", toQt(nameOf(function.difference()))},
                       {"findings", findings},
                       {"figures", QJsonObject{{"baseline", toJson(function.figures.before)},
                                               {"patched", toJson(function.figures.after)}}}};
    if (function.verdict)
        object["covers"] = lanescope::toJson(*function.verdict).value("covers");
    if (!function.doubt.empty())
        object["reason"] = toQt(function.doubt);
    if (function.steps)
        addSteps(function, object);
    return object;
}

void printRow(const Row& row, bool isAlone) {
    const ComparedFunction& function = row.function;
    std::cout << row.file << ", " << function.name() << ": " << function.summary() << '\n';
    for (const auto& own : function.findings)
        printFinding(std::cout, own.side == Side::Before ? "baseline: " : "patched: ", own.finding);
    if (isAlone || function.difference() >= Difference::Cycle)
        for (const std::string& remark : function.remarks())
            std::cout << "  " << remark << '\n';
    std::vector<std::string> changes;
    for (std::size_t figure = 0; figure < figureCount; ++figure) {
        const std::string change = describeChange(function.figures.before, function.figures.after, figure);
        if (isAlone)
            std::cout << "    " << std::left << std::setw(19) << allFigures()[figure].name << change << '\n';
        else if (function.figures.before.values[figure] != function.figures.after.values[figure])
            changes.push_back(allFigures()[figure].name + (' ' + change));
    }
    if (!changes.empty())
        std::cout << "  " << joined(changes) << '\n';
}

void printText(const std::vector<Row>& rows, const Rivalry& rivalry, bool onlySummary, qsizetype refused) {
    std::cout << "baseline: " << rivalry.labels().before << "\npatched:  " << rivalry.labels().after
              << "\n\n";
    std::array<int, 5> counts{};
    for (const Row& row : rows) {
        ++counts[static_cast<int>(row.function.difference())];
        if (rows.size() == 1 || row.function.difference() != Difference::None)
            printRow(row, rows.size() == 1);
    }
    if (rows.size() + refused <= 1)
        return;
    std::cout << (counts[0] == rows.size() ? "" : "\n") << counted(std::ssize(rows), "function") << ": "
              << counts[0] << " with no difference, ";
    if (onlySummary)
        std::cout << rows.size() - counts[0] << " differ; steps and behaviour were not compared";
    else
        std::cout << counts[4] << " differ in behaviour, " << counts[3] << " in what is inside a cycle, "
                  << counts[2] << " in the graph, " << counts[1] << " in text alone";
    std::cout << (refused == 0 ? "" : "; " + counted(refused, "file") + " refused") << '\n';
}

ExitCode exitCodeOf(const std::vector<Row>& rows, Difference failsFrom, bool hasErrors) {
    if (std::ranges::any_of(rows, [&](const Row& row) { return row.function.difference() >= failsFrom; }))
        return ExitCode::Found;
    if (hasErrors)
        return ExitCode::BadInput;
    const auto isUndecided = [](const Row& row) {
        return verdictOf(row.function) == Verdict::Kind::Inconclusive;
    };
    return failsFrom == Difference::Behaviour && std::ranges::any_of(rows, isUndecided) ? ExitCode::Undecided
                                                                                        : ExitCode::Done;
}

/// Gives nothing after complaining.
std::optional<std::vector<Rivalry>> rivalriesOf(const Invocation& invocation) {
    std::vector<Rivalry> rivalries;
    const Rivalry& given = invocation.rivalry.value();
    for (const QString& path :
         given.paths.before == given.paths.after ? invocation.paths : QStringList(given.paths.after)) {
        const std::vector<Rivalry> found =
            Rivalry{{given.paths.before == given.paths.after ? path : given.paths.before, path},
                    given.options}
                .perFile();
        if (found.empty())
            return complain("there is no kernel in " + path.toStdString()), std::nullopt;
        rivalries.insert(rivalries.end(), found.begin(), found.end());
    }
    return rivalries;
}

} // namespace

ExitCode runCompare(const Invocation& invocation) {
    const auto rivalries = rivalriesOf(invocation);
    if (!rivalries)
        return ExitCode::BadInput;
    const bool isMany = rivalries->size() > 1 || QFileInfo(invocation.path).isDir();
    const bool writesPage = invocation.output.endsWith(".html", Qt::CaseInsensitive);
    if (!invocation.output.isEmpty() && !writesPage &&
        (isMany || invocation.onlySummary || !exportFormatOf(invocation.output)))
        return complain("compare writes -o OUT.html or, of one file's steps, a picture");
    using Depth = FileComparison::Depth;
    const Depth depth = invocation.onlySummary ? Depth::Figures
                        : isMany               ? Depth::StepsIfDifferent
                                               : Depth::Steps;

    Report report{.title = invocation.rivalry->title(), .commands = {invocation.commandLine}};
    std::vector<Row> rows;
    QJsonArray errors;
    ProgressLine progress;
    std::size_t started = 0;
    std::size_t done = 0;
    runInParallel<FileComparison>(
        [&]() -> std::unique_ptr<FileComparison> {
            if (started == rivalries->size())
                return nullptr;
            return std::make_unique<FileComparison>((*rivalries)[started++], invocation.function,
                                                    invocation.input, depth, invocation.limit);
        },
        [&](const FileComparison& comparison) {
            progress.clear();
            const std::string file = comparison.rivalry().paths.after.toStdString();
            if (const std::string& refusal = comparison.refusal(); !refusal.empty()) {
                errors.append(QJsonObject{{"file", toQt(file)}, {"message", toQt(refusal)}});
                complain(refusal.find(file) == std::string::npos ? file + ": " + refusal : refusal);
            }
            for (const ComparedFunction& function : comparison.functions())
                rows.push_back({file, function});
            if (!invocation.output.isEmpty())
                addToReport(report, comparison, styleOf(invocation),
                            isMany || comparison.functions().size() > 1);
            if (++done < rivalries->size())
                progress.show("Compared " + std::to_string(done) + " of " +
                              counted(std::ssize(*rivalries), "file"));
        });
    std::ranges::sort(rows, {}, [](const Row& row) {
        return std::tuple(row.function.rank(), row.file, row.function.name());
    });

    if (invocation.json) {
        QJsonArray results;
        for (const Row& row : rows)
            results.append(toJson(row));
        printJson({{"results", results}, {"errors", errors}});
    } else if (!rows.empty()) {
        printText(rows, *invocation.rivalry, invocation.onlySummary, errors.size());
    }
    if (!invocation.output.isEmpty() && !rows.empty())
        if (const auto problem = exportReport(report, invocation.output, /*asSlides=*/false))
            return complain(problem->toStdString());
    return std::cout.flush() ? exitCodeOf(rows, invocation.failsFrom, !errors.empty())
                             : complain("cannot write to standard output");
}

} // namespace lanescope
