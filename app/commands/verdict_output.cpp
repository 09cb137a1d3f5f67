#include "app/commands/verdict_output.h"

#include "app/commands/json_output.h"
#include "core/model/step_selector.h"
#include "core/model/wave_wording.h"

#include <QJsonArray>

#include <ostream>

namespace lanescope {

QJsonObject toJson(const WaveInput& input) {
    QJsonObject arguments;
    for (const Argument& argument : input.arguments)
        arguments[toQt(argument.name)] = toQt(argument.value);
    return {{"seed", static_cast<qint64>(input.seed)},
            {"lanes", input.lanes == allLanes ? "all" : toQt(laneList(input.lanes))},
            {"arguments", arguments}};
}

QJsonObject toJson(const Finding& finding) {
    QJsonObject object{{"kind", toQt(nameOf(finding.kind))},
                       {"pass", toQt(finding.pass)},
                       {"step", toQt(finding.step)},
                       {"function", toQt(finding.function)},
                       {"message", toQt(finding.message)}};
    for (const auto& [key, text] :
         {std::pair("block", &finding.block), {"expected", &finding.expected}, {"actual", &finding.actual}})
        if (!text->empty())
            object[key] = toQt(*text);
    if (finding.lane != none)
        object["lane"] = finding.lane;
    if (!finding.phi.empty())
        object["phi"] = toQt(finding.phi.substr(1));
    if (!finding.from.empty())
        object["edge"] = QJsonArray{toQt(finding.from), toQt(finding.block)};
    for (const auto& [key, groups] :
         {std::pair("lanes_before", &finding.groupsBefore), {"lanes_after", &finding.groupsAfter}}) {
        QJsonArray lists;
        for (const LaneMask lanes : *groups)
            lists.append(toQt(laneList(lanes)));
        if (!lists.isEmpty())
            object[key] = lists;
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

    QJsonObject object{{"verdict", toQt(nameOf(verdict.kind()))},
                       {"findings", findings},
                       {"covers", QJsonObject{{"through", toQt(verdict.through)},
                                              {"machine_code", false},
                                              {"runs", inputs.size()},
                                              {"edges", QJsonArray{verdict.takenEdges(), verdict.edges}},
                                              {"inputs", inputs},
                                              {"untaken_edges", untaken},
                                              {"notes", QJsonArray::fromStringList(toQt(verdict.notes))}}}};
    if (!verdict.doubt.empty())
        object["reason"] = toQt(verdict.doubt);
    return object;
}

std::string keyOf(const Finding& finding) {
    return std::string(nameOf(finding.kind)) + ':' + finding.pass;
}

bool matchesKey(const Finding& finding, std::string_view key) {
    const std::size_t colon = key.find(':');
    return key.substr(0, colon) == nameOf(finding.kind) && isSamePass(key.substr(colon + 1), finding.pass);
}

void printFinding(std::ostream& out, std::string_view lead, const Finding& finding) {
    out << "  " << lead << (finding.kind == Finding::Kind::Crash ? finding.pass : finding.step) << " ["
        << nameOf(finding.kind) << "]: " << finding.message << '\n';
    if (finding.input)
        out << "    with " << optionsFor(*finding.input) << '\n';
}

void printVerdict(std::ostream& out, const std::string& subject, const Verdict& verdict) {
    out << subject << ": " << nameOf(verdict.kind());
    if (verdict.kind() == Verdict::Kind::Clean)
        out << " on " << describeCoverage(verdict) << "; machine code was not run";
    out << '\n';
    for (const Finding& finding : verdict.findings)
        printFinding(out, "", finding);
    if (!verdict.doubt.empty())
        out << "  not checked: " << verdict.doubt << '\n';
    if (verdict.kind() != Verdict::Kind::Clean)
        return;
    for (const std::string& note : verdict.notes)
        out << "  note: " << note << '\n';
    if (!verdict.untakenEdges.empty())
        out << "  no lane took " << describeUntaken(verdict) << '\n';
}

} // namespace lanescope
