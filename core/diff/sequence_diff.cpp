#include "core/diff/sequence_diff.h"

#include <algorithm>
#include <dtl/dtl.hpp>

namespace lanescope {
namespace {

using Numbers = std::vector<std::uint32_t>;

struct Shared {
    Numbers numbers;
    std::vector<int> positions;
};

/// Leaves out what the other side lacks. The search is quadratic in the number of differences, and a pass
/// that rewrites thousands of phis makes only differences of this kind.
Shared sharedWith(const Numbers& own, Numbers other) {
    std::ranges::sort(other);
    Shared shared;
    for (int position = 0; position < own.size(); ++position)
        if (std::ranges::binary_search(other, own[position])) {
            shared.numbers.push_back(own[position]);
            shared.positions.push_back(position);
        }
    return shared;
}

} // namespace

std::vector<std::pair<int, int>> commonSubsequence(const Numbers& one, const Numbers& other) {
    const Shared left = sharedWith(one, other);
    const Shared right = sharedWith(other, one);
    std::vector<std::pair<int, int>> pairs;
    if (left.numbers == right.numbers) {
        for (std::size_t index = 0; index < left.numbers.size(); ++index)
            pairs.emplace_back(left.positions[index], right.positions[index]);
        return pairs;
    }
    dtl::Diff<std::uint32_t> diff(left.numbers, right.numbers);
    diff.compose();
    std::size_t inLeft = 0;
    std::size_t inRight = 0;
    for (const auto& [number, edit] : diff.getSes().getSequence()) {
        if (edit.type == dtl::SES_COMMON)
            pairs.emplace_back(left.positions[inLeft], right.positions[inRight]);
        inLeft += edit.type != dtl::SES_ADD;
        inRight += edit.type != dtl::SES_DELETE;
    }
    return pairs;
}

} // namespace lanescope
