// The facts that a picture can show. Each can be switched off, and each has a row in the legend.
#pragma once

#include "core/model/snapshot.h"

#include <bitset>
#include <optional>
#include <span>

namespace lanescope {

enum class Highlight : std::uint8_t {
    DivergentBranch,
    Join,
    DivergentValue,
    Cycle,
    DivergentExit,
    Temporal,
    Irreducible,
    AssumedDivergent,
    Flow,
    IrreducibleGuard,
    LoopExitGuard,
    UnifiedExit,
    Region,
    StructurizerUniform,
    AmdgpuUniform,
    Disagreement,
    MaskOp,
    Convergent,
    Change,
    EdgeKind,
    BackEdge,
    Order,
    Moved,
};

struct HighlightInfo {
    Highlight highlight;
    const char* key; ///< For the settings.
    const char* name;
    const char* meaning;
};

/// In the order of `Highlight`.
std::span<const HighlightInfo> allHighlights();

class Highlights {
public:
    /// All but the regions, which would crowd the rest.
    static Highlights defaults();

    bool has(Highlight highlight) const { return bits_[static_cast<int>(highlight)]; }
    void set(Highlight highlight, bool on = true) { bits_[static_cast<int>(highlight)] = on; }
    /// Sets it if `present`, and never clears it.
    void note(Highlight highlight, bool present) { set(highlight, present || has(highlight)); }
    Highlights operator|(Highlights other) const { return other.bits_ |= bits_, other; }
    bool operator==(const Highlights&) const = default;

private:
    std::bitset<32> bits_;
};

std::optional<Highlight> highlightOf(Role role);

/// A small sign for a fact, on a block or beside an instruction.
struct Badge {
    Highlight highlight{};
    MaskOp maskOp = MaskOp::None;

    /// The word on it; empty for one that is only a shape.
    std::string_view text() const;
    double width() const;
    auto operator<=>(const Badge&) const = default;
};

/// The instruction's badges, the most telling first.
std::vector<Badge> badgesOf(const Instruction& instruction);

} // namespace lanescope
