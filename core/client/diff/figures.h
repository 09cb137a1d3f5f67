// The numbers by which two compilations of a function are judged.
#pragma once

#include "core/model/trace.h"

#include <array>
#include <span>

namespace lanescope {

struct FigureInfo {
    const char* key;
    const char* name;
    const char* meaning;
    bool moreIsBetter = false;
    const char* unit = "";
};
constexpr std::size_t figureCount = 9;
std::span<const FigureInfo, figureCount> allFigures();

struct Figures {
    /// `assembly` is the function's own, and empty where the pipeline makes none.
    static Figures of(const FunctionTrace& function, std::string_view assembly);

    std::array<std::optional<int>, figureCount> values; ///< In the order of `allFigures`.
    std::optional<std::uint64_t> codeHash;              ///< Of the assembly's instructions.

    std::string text(std::size_t figure) const;
    /// As many blocks, and as many Flow blocks.
    bool hasBlocksOf(const Figures& other) const;
    bool operator==(const Figures&) const = default;
};

/// "12", or "12 → 14".
std::string describeChange(const Figures& before, const Figures& after, std::size_t figure);
/// Above 0 where the figure got worse, as a share of what it was.
double lossIn(const Figures& before, const Figures& after, std::size_t figure);

} // namespace lanescope
