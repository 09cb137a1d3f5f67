#include "app/commands/profile_output.h"
#include "app/commands/verdict_output.h"
#include "core/client/profile/quantities.h"
#include "core/client/session/qt_text.h"
#include "core/model/wave_wording.h"

namespace lanescope {
namespace {

QJsonValue number(std::uint64_t value) {
    return static_cast<qint64>(value);
}

QJsonObject toJson(const Cost& cost) {
    QJsonObject kinds;
    for (std::size_t kind = 0; kind < instructionKindCount; ++kind)
        kinds[toQt(nameOf(static_cast<InstructionKind>(kind)))] = number(cost.byKind[kind]);
    return {{"instructions", number(cost.instructions)},
            {"kinds", kinds},
            {"utilisation", cost.utilisation()},
            {"active_lane_slots", number(cost.activeSlots)},
            {"idle_lane_slots", number(cost.idleSlots)}};
}

QJsonObject at(const CodePlace& place, QJsonObject object) {
    object["file"] = toQt(place.file);
    object["line"] = place.line;
    if (!place.callee.empty())
        object["function"] = toQt(place.callee);
    return object;
}

QJsonArray toJson(const std::vector<CostRow>& rows, CostTopic topic) {
    QJsonArray array;
    for (const CostRow& row : rows) {
        QJsonObject object = at(row.place, toJson(row.cost));
        QJsonArray causes;
        for (const auto& [branch, slots] : row.causes)
            causes.append(QJsonObject{{"branch", branch == none ? QJsonValue() : branch},
                                      {"idle_lane_slots", number(slots)}});
        object["causes"] = causes;
        if (topic != CostTopic::Lines)
            object["name"] = toQt(row.name);
        if (topic == CostTopic::Blocks || topic == CostTopic::Loops)
            object["visits"] = number(row.visits);
        if (topic == CostTopic::Functions)
            object["inlined"] = row.isInlined;
        array.append(object);
    }
    return array;
}

QJsonArray toJson(const std::vector<UnconfirmedClaim>& claims) {
    QJsonArray array;
    for (const UnconfirmedClaim& claim : claims)
        array.append(
            at(claim.place, {{"name", toQt(claim.name)},
                             {"kind", claim.isBranch ? "branch" : "value"},
                             {"block", toQt(claim.place.block)},
                             {"vgprs", claim.vgprs},
                             {"mask_instructions", claim.maskInstructions},
                             {"mask_instructions_issued", number(claim.issuedMaskInstructions)},
                             {"starts_at", lanescope::toJson({claim.start}, claim.place.file).first()}}));
    return array;
}

} // namespace

QJsonArray toJson(const std::vector<ChainNote>& chain, const std::string& file) {
    QJsonArray array;
    for (const ChainNote& link : chain) {
        QJsonObject object{{"cause", toQt(nameOf(link.cause))},
                           {"text", toQt(link.code)},
                           {"block", link.block.empty() ? QJsonValue() : toQt(link.block)},
                           {"why", toQt(link.why)}};
        if (!link.variable.empty())
            object["variable"] = toQt(link.variable);
        array.append(link.line == 0 ? object : at({file, link.line}, object));
    }
    return array;
}

QJsonValue toJson(const std::optional<Resources>& resources) {
    if (!resources)
        return {};
    QJsonObject object{{"occupancy_limit", resources->limit == Resources::Limit::Unknown
                                               ? QJsonValue()
                                               : toQt(nameOf(resources->limit))}};
    for (const Quantity& each : allQuantities())
        if (const auto member = each.resource)
            object[each.key] = *resources.*member ? QJsonValue(*(*resources.*member)) : QJsonValue();
    return object;
}

QJsonObject toJson(const CostReport& report) {
    const Profile& profile = *report.profile;
    QJsonArray branches;
    for (const BranchCost& each : report.branches)
        branches.append(at(each.place, {{"block", toQt(each.place.block)},
                                        {"divergent", each.isDivergent},
                                        {"executions", number(each.executions)},
                                        {"diverged", number(each.diverged)},
                                        {"idle_lane_slots", number(each.idleSlots)},
                                        {"chain", toJson(each.chain, each.place.file)}}));
    QJsonArray accesses;
    for (const auto& [place, name, counts] : report.accesses)
        accesses.append(at(place, {{"block", toQt(place.block)},
                                   {"instruction", toQt(name)},
                                   {"executions", number(std::max(counts.cached, counts.inLds))},
                                   {"cache_lines", number(counts.cacheLines)},
                                   {"least_cache_lines", number(counts.leastCacheLines)},
                                   {"bank_conflicts", number(counts.bankConflicts)}}));
    QJsonObject object{{"function", toQt(report.function.name)},
                       {"step", toQt(report.step)},
                       {"input", toJson(profile.input)},
                       {"workgroup", toJson(profile.workgroup)},
                       {"waves", profile.waves},
                       {"wave_size", profile.waveSize},
                       {"cache_line_bytes", profile.cacheLineBytes},
                       {"outcome", toQt(nameOf(profile.ending))},
                       {"reason", toQt(profile.reason)},
                       {"total", toJson(report.total)},
                       {"uncharged_lane_slots", number(report.unchargedSlots)},
                       {"lines", toJson(report.lines, CostTopic::Lines)},
                       {"blocks", toJson(report.blocks, CostTopic::Blocks)},
                       {"loops", toJson(report.loops, CostTopic::Loops)},
                       {"functions", toJson(report.functions, CostTopic::Functions)},
                       {"branches", branches},
                       {"accesses", accesses},
                       {"resources", toJson(report.resources)}};
    object["claims"] = report.claimsStep.empty()
                           ? QJsonValue()
                           : QJsonObject{{"step", toQt(report.claimsStep)},
                                         {"inputs", profile.claimsInputs},
                                         {"never_differed", toJson(report.agreed)},
                                         {"never_ran_with_two_lanes", toJson(report.untested)}};
    return object;
}

} // namespace lanescope
