// Indices grouped by a key, in two flat arrays: adjacency lists without an allocation for each list.
#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace lanescope::layout {

constexpr int none = -1;

class Groups {
public:
    Groups() = default;

    /// Puts each index below `indexCount` in the group `keyOf(index)`, or in no group if that is negative.
    template <typename KeyOf>
    Groups(std::size_t groupCount, std::size_t indexCount, KeyOf keyOf) : starts_(groupCount + 2) {
        for (int index = 0; index < indexCount; ++index)
            if (const int key = keyOf(index); key >= 0)
                ++starts_[key + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        members_.resize(starts_.back());
        for (int index = 0; index < indexCount; ++index)
            if (const int key = keyOf(index); key >= 0)
                members_[starts_[key + 1]++] = index;
    }

    /// In ascending order, until the caller sorts them otherwise.
    std::span<int> operator[](int key) { return {members_.data() + starts_[key], sizeOf(key)}; }
    std::span<const int> operator[](int key) const { return {members_.data() + starts_[key], sizeOf(key)}; }

private:
    std::size_t sizeOf(int key) const { return starts_[key + 1] - starts_[key]; }

    std::vector<int> starts_;
    std::vector<int> members_;
};

/// 0, 1, ..., count - 1.
inline std::vector<int> indices(std::size_t count) {
    std::vector<int> result(count);
    std::iota(result.begin(), result.end(), 0);
    return result;
}

/// Where each index stands in a permutation.
inline std::vector<int> positionsIn(const std::vector<int>& order) {
    std::vector<int> positions(order.size());
    for (int position = 0; position < order.size(); ++position)
        positions[order[position]] = position;
    return positions;
}

} // namespace lanescope::layout
