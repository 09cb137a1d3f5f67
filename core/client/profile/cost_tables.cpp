#include "core/client/profile/cost_wording.h"
#include "core/model/wording.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace lanescope {
namespace {

using Cell = CostTable::Cell;

double ratio(std::uint64_t part, std::uint64_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

Cell count(std::uint64_t number) {
    return {withCommas(number), number};
}

Cell partOf(std::uint64_t number, std::uint64_t whole) {
    return {withCommas(number), number, ratio(number, whole)};
}

Cell average(std::uint64_t sum, std::uint64_t times) {
    return times == 0 ? Cell{"–", -1} : Cell{std::format("{:.1f}", ratio(sum, times)), ratio(sum, times)};
}

} // namespace

std::string nameOf(const CodePlace& place) {
    if (place.line != 0)
        return sourcePlace(place.file, place.line);
    return place.block + (place.callee.empty() ? "" : " of " + place.callee);
}

const std::vector<CostRow>& CostWording::rowsOf(CostTopic topic) const {
    switch (topic) {
    case CostTopic::Lines: return report_.lines;
    case CostTopic::Blocks: return report_.blocks;
    case CostTopic::Loops: return report_.loops;
    default: return report_.functions;
    }
}

std::string CostWording::codeAt(const CodePlace& place) const {
    return std::string(source_.at(place.file, place.line));
}

void CostWording::addCostRows(CostTopic topic, std::size_t mostRows, CostTable& table) const {
    const bool hasVisits = topic == CostTopic::Blocks || topic == CostTopic::Loops;
    table.columns = {std::array{"Line", "", "Block", "Loop at", "Function"}[std::to_underlying(topic)],
                     "Idle slots", "Lanes on", "Issued"};
    if (hasVisits)
        table.columns.emplace_back(topic == CostTopic::Loops ? "Iterations" : "Visits");
    table.columns.emplace_back("Source");
    for (const CostRow& row : rowsOf(topic) | std::views::take(std::min(mostRows, rowsOf(topic).size()))) {
        const CodePlace& place = row.place;
        Cell name{row.name +
                  (place.callee.empty() || topic != CostTopic::Blocks ? "" : " of " + place.callee)};
        std::string code = codeAt(place);
        if (topic == CostTopic::Lines)
            name = {place.line == 0 ? "no line" : nameOf(place), place.line};
        else if (place.line != 0)
            code = std::format("{}: {}", place.line, code);
        auto& cells = table.rows.emplace_back(std::vector{
            name, partOf(row.cost.idleSlots, report_.total.idleSlots),
            Cell{row.cost.activeSlots + row.cost.idleSlots == 0 ? "–" : percent(row.cost.utilisation()),
                 row.cost.utilisation()},
            partOf(row.cost.instructions, report_.total.instructions)});
        if (hasVisits)
            cells.push_back(count(row.visits));
        cells.push_back({code});
        table.places.push_back(place);
    }
}

CostTable CostWording::table(CostTopic topic, std::size_t mostRows) const {
    CostTable table{
        .whyEmpty = std::array{
            "This code has no source lines. See its blocks, or compile it with -gline-tables-only.",
            "No branch was executed.", "No block was executed.", "No loop was executed.",
            "No call was executed, inlined or not.", "No vector instruction used memory.",
            ""}[std::to_underlying(topic)]};
    const auto add = [&](const CodePlace& place, std::vector<Cell> cells) {
        if (table.rows.size() == mostRows)
            return;
        cells.insert(cells.begin(),
                     {nameOf(place), place.line == 0 ? std::nullopt : std::optional<double>(place.line)});
        table.rows.push_back(std::move(cells));
        table.places.push_back(place);
    };
    switch (topic) {
    case CostTopic::Branches:
        table.columns = {"Branch", "Idle slots", "Diverged", "Executed", "LLVM says", "Source"};
        for (const BranchCost& each : report_.branches)
            add(each.place, {partOf(each.idleSlots, report_.total.idleSlots),
                             count(each.diverged),
                             count(each.executions),
                             {each.isDivergent ? "divergent" : "uniform"},
                             {codeAt(each.place)}});
        break;
    case CostTopic::Memory:
        table.columns = {"Access",         "Executed",    "Cache lines", "At best",
                         "Bank conflicts", "Instruction", "Source"};
        for (const auto& [place, name, counts] : report_.accesses)
            add(place, {count(std::max(counts.cached, counts.inLds)),
                        average(counts.cacheLines, counts.cached),
                        average(counts.leastCacheLines, counts.cached),
                        average(counts.bankConflicts, counts.inLds),
                        {name},
                        {codeAt(place)}});
        break;
    case CostTopic::Claims:
        table.columns = {"Place", "Called divergent",   "Lanes", "Mask instructions",
                         "VGPRs", "The claim starts at"};
        table.whyEmpty = claimsPreface();
        for (const auto* claims : {&report_.agreed, &report_.untested})
            for (const UnconfirmedClaim& each : *claims)
                add(each.place, {{each.name},
                                 {claims == &report_.agreed ? "agreed" : "never two"},
                                 count(each.maskInstructions),
                                 count(each.vgprs),
                                 {each.start.code}});
        break;
    default: addCostRows(topic, mostRows, table);
    }
    return table;
}

std::vector<CostChange> compareCosts(const CostReport& before, const CostReport& after) {
    std::vector<CostChange> changes;
    const auto add = [&](std::string name, const auto& figureOf, bool moreIsBetter = false) {
        const std::optional<std::uint64_t> was = figureOf(before);
        const std::optional<std::uint64_t> is = figureOf(after);
        if (!was || !is || *was + *is == 0)
            return;
        const double growth = ratio(*is, std::max<std::uint64_t>(*was, 1)) - (*was == 0 ? 0 : 1);
        changes.push_back({std::move(name),
                           {withCommas(*was), withCommas(*is)},
                           *was == *is || *was == 0 ? "" : std::format("{:+.0f}%", 100 * growth),
                           moreIsBetter ? -growth : growth});
    };
    add("Instructions issued", [](const CostReport& each) { return each.total.instructions; });
    add("Vector instructions", [](const CostReport& each) {
        return (each.total.activeSlots + each.total.idleSlots) / each.profile->waveSize;
    });
    add("Idle lane slots", [](const CostReport& each) { return each.total.idleSlots; });
    changes.push_back({"Lanes on",
                       {percent(before.total.utilisation()), percent(after.total.utilisation())},
                       "",
                       before.total.utilisation() - after.total.utilisation()});
    for (const auto& [name, member] : {std::pair("Cache lines", &MemoryCounts::cacheLines),
                                       {"Bank conflicts", &MemoryCounts::bankConflicts}})
        add(name, [&](const CostReport& each) {
            return std::ranges::fold_left(
                each.accesses, std::uint64_t{0},
                [&](std::uint64_t sum, const AccessCost& access) { return sum + access.counts.*member; });
        });
    for (const auto& [name, member] : {std::pair("VGPRs", &Resources::vgprs),
                                       {"Spills", &Resources::spills},
                                       {"Occupancy", &Resources::occupancy}})
        add(
            name, [&](const CostReport& each) { return each.resources.value_or(Resources()).*member; },
            member == &Resources::occupancy);
    return changes;
}

} // namespace lanescope
