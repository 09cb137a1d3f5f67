#include "views/source/line_heat.h"

#include "core/client/session/qt_text.h"
#include "core/model/wording.h"

#include <format>

namespace lanescope {
namespace {

constexpr double remarkableShare = 0.05;

} // namespace

std::map<int, LineHeat> heatOfLines(const CostReport& report, const SourceMap& map, bool hasOwnLines) {
    const auto lineOf = [&](const CodePlace& place, bool isBranch) {
        if (hasOwnLines)
            return place.file == report.snapshot.sourceFile ? place.line : 0;
        const std::vector<int> lines =
            place.at.block == none ? std::vector<int>() : map.linesOf(report.snapshot.blocks[place.at.block]);
        return lines.empty() ? 0 : lines[isBranch ? lines.size() - 1 : 0];
    };
    const auto shareOfIdle = [&](std::uint64_t slots) {
        return static_cast<double>(slots) /
               static_cast<double>(std::max<std::uint64_t>(report.total.idleSlots, 1));
    };
    std::map<int, Cost> costs;
    for (const CostRow& row : hasOwnLines ? report.lines : report.blocks) {
        Cost& cost = costs[lineOf(row.place, false)];
        cost.instructions += row.cost.instructions;
        cost.activeSlots += row.cost.activeSlots;
        cost.idleSlots += row.cost.idleSlots;
    }
    costs.erase(0);
    double most = 1;
    for (const auto& [line, cost] : costs)
        most = std::max(most, static_cast<double>(cost.activeSlots + cost.idleSlots));
    std::map<int, LineHeat> lines;
    for (const auto& [line, cost] : costs)
        lines[line] = {
            .active = static_cast<double>(cost.activeSlots) / most,
            .idle = static_cast<double>(cost.idleSlots) / most,
            .remark =
                shareOfIdle(cost.idleSlots) < remarkableShare
                    ? ""
                    : toQt(std::format("{} of idle slots, {} of lanes on",
                                       percent(shareOfIdle(cost.idleSlots)), percent(cost.utilisation()))),
            .tooltip = toQt(std::format("{} instructions issued, {} of the lanes on, {} idle lane slots.",
                                        withCommas(cost.instructions), percent(cost.utilisation()),
                                        withCommas(cost.idleSlots)))};
    std::map<int, std::uint64_t> charged;
    for (const BranchCost& branch : report.branches)
        if (const int line = lineOf(branch.place, true); branch.isDivergent && line != 0) {
            lines[line].branch =
                std::max(lines[line].branch,
                         branch.diverged > 0 ? LineHeat::Branch::Diverged : LineHeat::Branch::NeverDiverged);
            charged[line] += branch.idleSlots;
        }
    for (const auto& [line, slots] : charged) {
        LineHeat& heat = lines[line];
        const QString blame = "its branch causes " + toQt(percent(shareOfIdle(slots)));
        heat.tooltip += heat.branch == LineHeat::Branch::Diverged
                            ? " Lanes part here: " + blame + " of all idle slots."
                            : " LLVM calls its branch divergent, but no lanes parted there.";
        if (shareOfIdle(slots) >= remarkableShare)
            heat.remark += heat.remark.isEmpty() ? blame + " of idle slots" : "; " + blame;
    }
    return lines;
}

} // namespace lanescope
