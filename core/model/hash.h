// A running hash that is cheap enough to feed every operand of a function after every pass.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <string_view>
#include <type_traits>

namespace lanescope {

class Hash {
public:
    template <typename... Parts>
    Hash& add(const Parts&... parts) {
        (mix(word(parts)), ...);
        return *this;
    }

    std::uint64_t value() const { return state_; }

private:
    template <typename Part>
    static std::uint64_t word(const Part& part) {
        if constexpr (std::is_pointer_v<Part>)
            return reinterpret_cast<std::uintptr_t>(part);
        else if constexpr (std::is_convertible_v<Part, std::string_view>)
            return std::hash<std::string_view>()(part);
        else
            return static_cast<std::uint64_t>(part);
    }

    void mix(std::uint64_t word) { state_ = std::rotl((state_ ^ word) * 0x9e3779b97f4a7c15U, 29); }

    std::uint64_t state_ = 0x243f6a8885a308d3U;
};

template <typename... Parts>
std::uint64_t hashOf(const Parts&... parts) {
    return Hash().add(parts...).value();
}

} // namespace lanescope
