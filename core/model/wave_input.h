// Lanes, and what goes into a launch.
#pragma once

#include "core/model/snapshot.h"

#include <array>
#include <optional>

namespace lanescope {

/// Bit n stands for lane n.
using LaneMask = std::uint64_t;
constexpr LaneMask allLanes = ~LaneMask{0};
constexpr int maxLanes = 64;

constexpr LaneMask laneBit(int lane) {
    return LaneMask{1} << lane;
}
constexpr LaneMask firstLanes(int count) {
    return count >= maxLanes ? allLanes : laneBit(count) - 1;
}

/// A size or a position in x, y and z.
using Dim3 = std::array<int, 3>;
constexpr int maxWorkItems = 1024;
constexpr std::uint32_t maxDynamicLds = 320 << 10;

constexpr std::int64_t volumeOf(Dim3 size) {
    return std::int64_t{size[0]} * size[1] * size[2];
}

/// As the user writes it: `n` and `4`, `in` and `1,2,3`, `p.2` and `0.5`, or `in[7]` and `nan`.
struct Argument {
    std::string name;
    std::string value;

    bool operator==(const Argument&) const = default;
};

/// The seed decides all that is not given: the other arguments, memory and the shape of the workgroup.
struct WaveInput {
    std::uint32_t seed = 0;
    LaneMask lanes = allLanes; ///< Of each wave.
    std::vector<Argument> arguments;
    std::optional<Dim3> workgroup;
    std::optional<Dim3> groups;
    std::optional<Dim3> onlyGroup; ///< The others of the grid are not run.
    std::optional<std::uint32_t> dynamicLds;
    int wave = 0; ///< The one whose visits are reported. Waves are counted through all groups that run.

    bool operator==(const WaveInput&) const = default;
};

} // namespace lanescope
