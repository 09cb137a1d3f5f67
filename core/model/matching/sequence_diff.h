// The longest common subsequence of two lists of numbers.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace lanescope {

/// Pairs of positions with equal numbers, rising on both sides.
std::vector<std::pair<int, int>> commonSubsequence(const std::vector<std::uint32_t>& one,
                                                   const std::vector<std::uint32_t>& other);

} // namespace lanescope
