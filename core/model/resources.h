// What a function takes of the processor.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace lanescope {

/// Before the assembly, registers are the most that are live at once. From the assembly, they are those that
/// were allocated.
struct Resources {
    enum class Limit : std::uint8_t { Unknown, Hardware, Vgprs, Sgprs, Lds, Attributes };

    std::optional<int> sgprs;
    std::optional<int> vgprs;
    std::optional<int> agprs;
    std::optional<int> lds;       ///< Bytes for each workgroup.
    std::optional<int> scratch;   ///< Bytes for each lane.
    std::optional<int> spills;    ///< Registers that are stored to make room.
    std::optional<int> occupancy; ///< Waves on one SIMD.
    Limit limit = Limit::Unknown; ///< Of the occupancy.

    bool operator==(const Resources&) const = default;
};

/// As `llc` states them in its comments and metadata, by each function's plain name.
std::map<std::string, Resources> readResources(std::string_view assembly, std::string_view processor);

} // namespace lanescope
