#include "core/engine/check/lane_sets.h"

#include "core/model/wave_wording.h"

#include <map>

namespace lanescope::check {
namespace {

using namespace exec;
using namespace exec::ir;

std::vector<LaneMask> groupsAt(const ConvergentExecution& example,
                               llvm::ArrayRef<ConvergentExecution> executions) {
    std::vector<LaneMask> groups;
    for (const ConvergentExecution& each : executions)
        if (each.location == example.location && each.wave == example.wave)
            groups.push_back(each.lanes);
    return groups;
}

Finding laneSetChange(const Executable& executable, int lane, const ConvergentExecution& earlier,
                      const ConvergentExecution& now, llvm::ArrayRef<ConvergentExecution> before,
                      llvm::ArrayRef<ConvergentExecution> after) {
    const CodeLocation location = executable.describe(now.location);
    return {.kind = Finding::Kind::LaneSet,
            .symptom = symptom::LaneSet{location, earlier.lanes, now.lanes, groupsAt(earlier, before),
                                        groupsAt(now, after)},
            .location = location,
            .lane = lane,
            .wave = now.wave,
            .expected = laneList(earlier.lanes),
            .actual = laneList(now.lanes)};
}

} // namespace

std::optional<Finding> findLaneSetChange(llvm::ArrayRef<ConvergentExecution> before,
                                         const Executable& executable,
                                         llvm::ArrayRef<ConvergentExecution> after) {
    const auto isSame = [](const ConvergentExecution& one, const ConvergentExecution& other) {
        return one.operation == other.operation && one.lanes == other.lanes;
    };
    if (std::ranges::equal(before, after, isSame))
        return std::nullopt;
    std::map<std::pair<Word, LaneMask>, int> gained;
    std::map<std::pair<Word, int>, std::deque<const ConvergentExecution*>> executionsOfLane;
    for (const ConvergentExecution& execution : before) {
        --gained[{execution.operation, execution.lanes}];
        forLanes(execution.lanes,
                 [&](int lane) { executionsOfLane[{execution.operation, lane}].push_back(&execution); });
    }
    for (const ConvergentExecution& execution : after)
        ++gained[{execution.operation, execution.lanes}];
    std::map<Word, std::pair<bool, bool>> losesAndGains;
    for (const auto& [key, count] : gained) {
        losesAndGains[key.first].first |= count < 0;
        losesAndGains[key.first].second |= count > 0;
    }

    for (const ConvergentExecution& now : after) {
        const auto [loses, gains] = losesAndGains[now.operation];
        for (LaneMask lanes = loses == gains ? now.lanes : 0; lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            auto& earlier = executionsOfLane[{now.operation, lane}];
            if (earlier.empty())
                continue;
            if (earlier.front()->lanes != now.lanes)
                return laneSetChange(executable, lane, *earlier.front(), now, before, after);
            earlier.pop_front();
        }
    }
    return std::nullopt;
}

} // namespace lanescope::check
