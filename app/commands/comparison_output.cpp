#include "app/commands/comparison_output.h"

#include "app/commands/json_output.h"
#include "app/commands/profile_output.h"
#include "app/commands/verdict_output.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <QJsonArray>

#include <iomanip>
#include <iostream>

namespace lanescope {
namespace {

QJsonObject toJson(const Metrics& metrics) {
    QJsonObject object;
    for (std::size_t metric = 0; metric < metricCount; ++metric)
        object[allMetrics()[metric].key] =
            metrics.values[metric] ? QJsonValue(*metrics.values[metric]) : QJsonValue();
    return object;
}

void addSteps(const ComparedFunction& function, QJsonObject& object) {
    QJsonArray steps;
    for (const StepPair& pair : function.steps->pairs)
        if (pair.similarity != Similarity::Same)
            steps.append(
                QJsonObject{{"step", toQt(pair.name)},
                            {"difference", pair.similarity == Similarity::GraphDiffers ? "graph" : "text"}});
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

void printRow(const ComparedRow& row, bool isAlone) {
    const ComparedFunction& function = row.function;
    std::cout << row.file << ", " << function.name() << ": " << function.summary() << '\n';
    for (const auto& own : function.findings)
        printFinding(std::cout, own.side == Side::Before ? "baseline: " : "patched: ", own.finding);
    if (isAlone || function.difference() >= Difference::Cycle || !function.inconclusiveReason.empty())
        for (const std::string& remark : function.remarks())
            std::cout << "  " << remark << '\n';
    std::vector<std::string> changes;
    for (std::size_t metric = 0; metric < metricCount; ++metric) {
        const std::string change = describeChange(function.metrics.before, function.metrics.after, metric);
        if (isAlone && (function.metrics.before.values[metric] || function.metrics.after.values[metric]))
            std::cout << "    " << std::left << std::setw(19) << allMetrics()[metric].name << change << '\n';
        else if (function.metrics.before.values[metric] != function.metrics.after.values[metric])
            changes.push_back(allMetrics()[metric].name + (' ' + change));
    }
    if (!changes.empty())
        std::cout << "  " << joined(changes) << '\n';
    if (row.profiles.after)
        printProfiles({row.profiles.before.get(), row.profiles.after.get()}, row.sources);
}

} // namespace

Verdict::Kind verdictOf(const ComparedFunction& function) {
    if (!function.findings.empty())
        return Verdict::Kind::Finding;
    const bool isKnown = (function.difference() == Difference::None && !function.isAcrossLevels) ||
                         (function.steps && function.inconclusiveReason.empty());
    return isKnown ? Verdict::Kind::Clean : Verdict::Kind::Inconclusive;
}

QJsonObject toJson(const ComparedRow& row) {
    const ComparedFunction& function = row.function;
    QJsonArray findings;
    for (const auto& own : function.findings) {
        QJsonObject finding = toJson(own.finding);
        finding["side"] = own.side == Side::Before ? "baseline" : "patched";
        findings.append(finding);
    }
    QJsonObject object{{"file", toQt(row.file)},
                       {"function", toQt(function.name())},
                       {"verdict", toQt(nameOf(verdictOf(function)))},
                       {"difference", toQt(nameOf(function.difference()))},
                       {"findings", findings},
                       {"figures", QJsonObject{{"baseline", toJson(function.metrics.before)},
                                               {"patched", toJson(function.metrics.after)}}}};
    if (function.verdict) {
        object["covers"] = toJson(*function.verdict).value("covers");
        object["warnings"] = lanescope::toJson(function.verdict->warnings);
    }
    if (!function.inconclusiveReason.empty())
        object["reason"] = toQt(function.inconclusiveReason);
    if (row.profiles.after)
        object["profiles"] =
            QJsonObject{{"baseline", toJson(*row.profiles.before)}, {"patched", toJson(*row.profiles.after)}};
    if (function.steps)
        addSteps(function, object);
    return object;
}

void printComparison(const std::vector<ComparedRow>& rows, const ComparisonSpec& spec, bool onlySummary,
                     qsizetype refused) {
    std::cout << "baseline: " << spec.labels().before << "\npatched:  " << spec.labels().after << "\n\n";
    std::vector<Difference> differences;
    for (const ComparedRow& row : rows) {
        differences.push_back(row.function.difference());
        if (rows.size() == 1 || row.function.difference() != Difference::None || row.function.isAcrossLevels)
            printRow(row, rows.size() == 1);
    }
    if (rows.size() + refused <= 1)
        return;
    std::cout << (std::ranges::count(differences, Difference::None) == rows.size() ? "" : "\n")
              << describeCounts(differences, !onlySummary);
    if (const auto open = std::ranges::count_if(rows,
                                                [](const ComparedRow& row) {
                                                    return row.function.isAcrossLevels &&
                                                           verdictOf(row.function) ==
                                                               Verdict::Kind::Inconclusive;
                                                });
        open > 0)
        std::cout << "; " << open << " not compared in full";
    std::cout << (refused == 0 ? "" : "; " + counted(refused, "file") + " refused") << '\n';
}

} // namespace lanescope
