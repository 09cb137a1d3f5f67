#include "app/commands/verdict_output.h"

#include "app/commands/json_output.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <QJsonArray>

#include <ostream>

namespace lanescope {
namespace {

QJsonArray laneLists(const std::vector<LaneMask>& groups) {
    QJsonArray lists;
    for (const LaneMask lanes : groups)
        lists.append(toQt(laneList(lanes)));
    return lists;
}

} // namespace

QJsonObject toJson(const WaveInput& input) {
    QJsonObject arguments;
    for (const Argument& argument : input.arguments)
        arguments[toQt(argument.name)] = toQt(argument.value);
    QJsonObject object{{"seed", static_cast<qint64>(input.seed)},
                       {"lanes", input.lanes == allLanes ? "all" : toQt(laneList(input.lanes))},
                       {"arguments", arguments}};
    for (const auto& [key, size] :
         {std::pair("workgroup", input.workgroup), {"groups", input.groups}, {"only_group", input.onlyGroup}})
        if (size)
            object[key] = toJson(*size);
    if (input.dynamicLds)
        object["dynamic_lds"] = static_cast<qint64>(*input.dynamicLds);
    return object;
}

QJsonArray toJson(Dim3 size) {
    return {size[0], size[1], size[2]};
}

QJsonArray toJson(const std::vector<Warning>& warnings) {
    QJsonArray all;
    for (const Warning& warning : warnings) {
        QJsonObject object{{"kind", toQt(nameOf(warning.kind))},
                           {"message", toQt(messageOf(warning))},
                           {"function", toQt(warning.location.function)},
                           {"block", toQt(warning.location.block)},
                           {"lane", warning.lane},
                           {"wave", warning.wave}};
        if (warning.location.line != 0)
            object["line"] = warning.location.line;
        if (warning.input)
            object["input"] = toJson(*warning.input);
        all.append(object);
    }
    return all;
}

QJsonObject toJson(const Finding& finding) {
    QJsonObject object{{"kind", toQt(nameOf(finding.kind))},  {"pass", toQt(finding.pass)},
                       {"step", toQt(finding.step)},          {"function", toQt(finding.function)},
                       {"message", toQt(messageOf(finding))}, {"poison", finding.isOnlyPoison}};
    if (finding.location.line != 0)
        object["line"] = finding.location.line;
    if (const auto& cause = finding.cause; cause && !cause->actual.empty())
        object["first_wrong_value"] =
            QJsonObject{{"expected", toQt(cause->expected)}, {"actual", toQt(cause->actual)}};
    for (const auto& [key, text] : {std::pair("block", &finding.location.block),
                                    {"instruction", &finding.location.instruction},
                                    {"source_file", &finding.location.file},
                                    {"expected", &finding.expected},
                                    {"actual", &finding.actual}})
        if (!text->empty())
            object[key] = toQt(*text);
    if (finding.lane != none) {
        object["lane"] = finding.lane;
        object["wave"] = finding.wave;
    }
    if (finding.lane != none || finding.level != Level::Ir)
        object["level"] = toQt(nameOf(finding.level));
    if (const auto* wait = std::get_if<symptom::MissingWait>(&finding.symptom))
        object["register"] = toQt(wait->registerName);
    else if (finding.cause && !finding.cause->registerName.empty())
        object["register"] = toQt(finding.cause->registerName);
    if (!finding.phi.empty())
        object["phi"] = toQt(finding.phi.substr(1));
    if (!finding.from.empty())
        object["edge"] = QJsonArray{toQt(finding.from), toQt(finding.location.block)};
    if (const auto* set = std::get_if<symptom::LaneSet>(&finding.symptom)) {
        object["lanes_before"] = laneLists(set->groupsBefore);
        object["lanes_after"] = laneLists(set->groupsAfter);
    }
    if (finding.input)
        object["input"] = toJson(*finding.input);
    return object;
}

QJsonObject toJson(const Verdict& verdict) {
    QJsonArray findings;
    for (const Finding& finding : verdict.findings)
        findings.append(toJson(finding));
    QJsonArray inputs;
    for (const WaveInput& input : verdict.inputs)
        inputs.append(toJson(input));
    QJsonArray untaken;
    for (const auto& [from, to] : verdict.untakenEdges)
        untaken.append(QJsonArray{toQt(from), toQt(to)});

    QJsonObject object{
        {"verdict", toQt(nameOf(verdict.kind()))},
        {"findings", findings},
        {"warnings", toJson(verdict.warnings)},
        {"covers", QJsonObject{{"through", toQt(verdict.through)},
                               {"machine_code", verdict.level != Level::Ir},
                               {"runs", inputs.size()},
                               {"results", QJsonArray{verdict.comparedResults, verdict.results}},
                               {"waves", verdict.waves},
                               {"lanes", verdict.lanes},
                               {"edges", QJsonArray{verdict.takenEdges(), verdict.edges}},
                               {"inputs", inputs},
                               {"untaken_edges", untaken},
                               {"notes", QJsonArray::fromStringList(toQt(verdict.notes))}}}};
    if (!verdict.inconclusiveReason.empty())
        object["reason"] = toQt(verdict.inconclusiveReason);
    return object;
}

void printFinding(std::ostream& out, std::string_view lead, const Finding& finding) {
    out << "  " << lead << (finding.kind == Finding::Kind::Crash ? finding.pass : finding.step) << " ["
        << nameOf(finding.kind) << "]: " << describe(finding) << '\n';
    if (finding.input)
        out << "    with " << optionsFor(*finding.input) << '\n';
}

void printWarning(std::ostream& out, std::string_view lead, const Warning& warning) {
    out << lead << describe(warning) << '\n';
    if (warning.input)
        out << lead << "  with " << optionsFor(*warning.input) << '\n';
}

void printVerdict(std::ostream& out, const std::string& subject, const Verdict& verdict) {
    const bool hasRun = verdict.findings.empty() && !verdict.inputs.empty();
    out << subject << ": " << nameOf(verdict.kind()) << (hasRun ? " on " + describeCoverage(verdict) : "")
        << '\n';
    for (const Finding& finding : verdict.findings)
        printFinding(out, "", finding);
    if (!verdict.inconclusiveReason.empty())
        out << "  not checked: " << verdict.inconclusiveReason << '\n';
    for (const Warning& warning : verdict.warnings)
        printWarning(out, "  ", warning);
    if (!hasRun)
        return;
    for (const std::string& remark : remarksOn(verdict))
        out << "  " << remark << '\n';
}

} // namespace lanescope
