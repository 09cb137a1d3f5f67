// Hunt and Szymanski's method: list where each number of one side occurs on the other, and find the
// longest rising run in that list. Lines of code are nearly all distinct, so this takes n log n even when
// a scheduler shuffles a block of thousands, where the usual diff libraries turn quadratic.
#include "core/model/matching/sequence_diff.h"

#include <algorithm>

namespace lanescope {
namespace {

/// A line that repeats more often is tried only against so many of its twins, either side of its own turn.
constexpr std::ptrdiff_t reach = 32;

struct Match {
    std::pair<int, int> positions;
    int previous;
};

} // namespace

std::vector<std::pair<int, int>> commonSubsequence(const std::vector<std::uint32_t>& one,
                                                   const std::vector<std::uint32_t>& other) {
    using Place = std::pair<std::uint32_t, int>;
    std::vector<Place> places;
    places.reserve(other.size());
    for (const std::uint32_t number : other)
        places.emplace_back(number, places.size());
    std::ranges::sort(places);

    std::vector<Match> matches;
    std::vector<int> ends; // for each length, the match that ends a run of that length earliest
    std::vector<int> turns(places.size() + 1);
    const auto endInOther = [&](int match) { return matches[match].positions.second; };
    for (int position = 0; position < one.size(); ++position) {
        const auto twins = std::ranges::equal_range(places, one[position], {}, &Place::first);
        if (twins.empty())
            continue;
        const std::ptrdiff_t turn = turns[twins.begin() - places.begin()]++;
        // Falling order, so that one run never takes the same line twice.
        for (auto twin = std::min(turn + reach, std::ssize(twins) - 1);
             twin >= std::max<std::ptrdiff_t>(turn - reach, 0); --twin) {
            const auto end = std::ranges::lower_bound(ends, twins[twin].second, {}, endInOther);
            if (end != ends.end() && endInOther(*end) == twins[twin].second)
                continue;
            matches.push_back({{position, twins[twin].second}, end == ends.begin() ? -1 : end[-1]});
            (end == ends.end() ? ends.emplace_back() : *end) = static_cast<int>(matches.size()) - 1;
        }
    }

    std::vector<std::pair<int, int>> pairs(ends.size());
    int match = ends.empty() ? -1 : ends.back();
    for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair, match = matches[match].previous)
        *pair = matches[match].positions;
    return pairs;
}

} // namespace lanescope
