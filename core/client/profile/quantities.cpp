#include "core/client/profile/quantities.h"

#include "core/model/wording.h"

#include <algorithm>

namespace lanescope {

std::span<const Quantity> allQuantities() {
    static constexpr Quantity all[] = {{"blocks", "Blocks", &Counts::blocks},
                                       {"phis", "Phis", &Counts::phis},
                                       {"instructions", "Instructions", &Counts::instructions},
                                       {"sgprs", "SGPRs", nullptr, &Resources::sgprs},
                                       {"vgprs", "VGPRs", nullptr, &Resources::vgprs},
                                       {"agprs", "AGPRs", nullptr, &Resources::agprs},
                                       {"lds", "LDS bytes", nullptr, &Resources::lds},
                                       {"scratch", "Scratch bytes", nullptr, &Resources::scratch},
                                       {"spills", "Spills", nullptr, &Resources::spills},
                                       {"occupancy", "Occupancy", nullptr, &Resources::occupancy}};
    return all;
}

const Quantity* quantityNamed(std::string_view key) {
    const auto found = std::ranges::find(allQuantities(), key, &Quantity::key);
    return found == allQuantities().end() ? nullptr : &*found;
}

std::optional<int> Quantity::after(const FunctionTrace& function, int step) const {
    const State& state = function.stateAfter(step);
    if (count)
        return state.counts.*count;
    return (state.level == Level::Assembly ? function.resources() : state.resources).value_or(Resources()).*
           resource;
}

int Quantity::changeAt(const FunctionTrace& function, int step) const {
    const std::optional<int> now = after(function, step);
    for (int earlier = step - 1; now && earlier >= 0; --earlier)
        if (const auto was = after(function, earlier))
            return *now - *was;
    return 0;
}

int Quantity::worstStep(const FunctionTrace& function) const {
    std::pair worst{0, none};
    for (int step = 1; step < function.stepCount(); ++step)
        if (const int harm = changeAt(function, step) * (resource == &Resources::occupancy ? -1 : 1);
            harm > worst.first && function.stateBefore(step).level == function.stateAfter(step).level)
            worst = {harm, step};
    return worst.second;
}

std::string describeUse(const Resources& resources) {
    std::vector<std::string> parts;
    for (const auto& [number, noun, rest] : {std::tuple(resources.sgprs, "SGPR", ""),
                                             {resources.vgprs, "VGPR", ""},
                                             {resources.agprs, "AGPR", ""},
                                             {resources.lds, "byte", " of LDS"},
                                             {resources.scratch, "byte", " of scratch"},
                                             {resources.spills, "spill", ""}})
        if (number)
            parts.push_back(counted(*number, noun) + rest);
    return joined(parts);
}

std::string describeOccupancy(const Resources& resources) {
    if (!resources.occupancy)
        return {};
    return counted(*resources.occupancy, "wave") + " per SIMD" +
           std::array{"",
                      ", the most that the processor holds",
                      ", limited by VGPRs",
                      ", limited by SGPRs",
                      ", limited by LDS for a workgroup of this size",
                      ", limited by the workgroup's size or by amdgpu-waves-per-eu"}[std::to_underlying(
               resources.limit)];
}

std::string_view nameOf(Resources::Limit limit) {
    return std::array{"", "hardware", "vgprs", "sgprs", "lds", "attributes"}[std::to_underlying(limit)];
}

} // namespace lanescope
