// Two things that are compared: the steps either side of a pass, or a baseline and what is patched.
#pragma once

#include <array>
#include <cstdint>

namespace lanescope {

enum class Side : std::uint8_t { Before, After };
inline constexpr std::array bothSides{Side::Before, Side::After};
constexpr Side opposite(Side side) {
    return side == Side::Before ? Side::After : Side::Before;
}

/// One value for each side.
template <typename Value>
struct Sides {
    Value before{};
    Value after{};

    Value& operator[](Side side) { return side == Side::Before ? before : after; }
    const Value& operator[](Side side) const { return side == Side::Before ? before : after; }
    bool operator==(const Sides&) const = default;
};

} // namespace lanescope
