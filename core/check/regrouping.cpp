#include "core/check/regrouping.h"

#include "core/model/wave_wording.h"
#include "core/wave/outcome_wording.h"

#include <map>

namespace lanescope::check {
namespace {

using namespace wave;

std::vector<LaneMask> groupsAt(const Meeting& example, llvm::ArrayRef<Meeting> meetings) {
    std::vector<LaneMask> groups;
    for (const Meeting& each : meetings)
        if (each.where.routine == example.where.routine && each.where.site == example.where.site)
            groups.push_back(each.lanes);
    return groups;
}

Finding regrouping(const Executable& executable, int lane, const Meeting& earlier, const Meeting& now,
                   llvm::ArrayRef<Meeting> before, llvm::ArrayRef<Meeting> after) {
    const Site& site = siteAt(executable, now.where);
    Finding finding{.kind = Finding::Kind::LaneSet,
                    .block = executable.routines[now.where.routine].blocks[site.block].name,
                    .lane = lane,
                    .expected = laneList(earlier.lanes),
                    .actual = laneList(now.lanes),
                    .groupsBefore = groupsAt(earlier, before),
                    .groupsAfter = groupsAt(now, after)};
    finding.message = site.name + ", in " + blockAt(executable, now.where) + ", ran " +
                      describeGroups(finding.groupsBefore) + " and now runs " +
                      describeGroups(finding.groupsAfter) + ": lane " + std::to_string(lane) + " was with " +
                      lanesNamed(earlier.lanes) + ", and is now with " + lanesNamed(now.lanes);
    return finding;
}

} // namespace

std::optional<Finding> findRegrouping(llvm::ArrayRef<Meeting> before, const Executable& executable,
                                      llvm::ArrayRef<Meeting> after) {
    const auto isSame = [](const Meeting& one, const Meeting& other) {
        return one.operation == other.operation && one.lanes == other.lanes;
    };
    if (std::ranges::equal(before, after, isSame))
        return std::nullopt;
    std::map<std::pair<Word, LaneMask>, int> gained;
    std::map<std::pair<Word, int>, std::deque<const Meeting*>> companyOf;
    for (const Meeting& meeting : before) {
        --gained[{meeting.operation, meeting.lanes}];
        forLanes(meeting.lanes, [&](int lane) { companyOf[{meeting.operation, lane}].push_back(&meeting); });
    }
    for (const Meeting& meeting : after)
        ++gained[{meeting.operation, meeting.lanes}];
    std::map<Word, std::pair<bool, bool>> losesAndGains;
    for (const auto& [key, count] : gained) {
        losesAndGains[key.first].first |= count < 0;
        losesAndGains[key.first].second |= count > 0;
    }

    for (const Meeting& now : after) {
        const auto [loses, gains] = losesAndGains[now.operation];
        for (LaneMask lanes = loses == gains ? now.lanes : 0; lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            auto& earlier = companyOf[{now.operation, lane}];
            if (earlier.empty())
                continue;
            if (earlier.front()->lanes != now.lanes)
                return regrouping(executable, lane, *earlier.front(), now, before, after);
            earlier.pop_front();
        }
    }
    return std::nullopt;
}

} // namespace lanescope::check
