// What each highlight on a block means in this kernel.
#pragma once

#include "core/client/explain/divergence.h"
#include "core/client/explain/paths.h"
#include "core/model/trace.h"

namespace lanescope {

struct Reason {
    enum class Topic : std::uint8_t {
        Made,
        Join,
        AssumedDivergent,
        DivergentExit,
        StructurizerMark,
        AmdgpuMark,
        Disagreement,
        MaskOp,
        Convergent
    };
    /// Words, or a block by its index.
    using Part = std::variant<std::string, int>;

    Topic topic;
    std::vector<Part> text;
    std::vector<std::string> code; ///< Instructions that the text leads up to.
    std::vector<Path> paths;       ///< To draw.
    std::vector<int> blocks;       ///< To light.
    /// An instruction of the block, and the one that restores its mask.
    std::vector<std::pair<int, InstructionRef>> restorers;

    std::string plainText(const Snapshot& snapshot) const;
};
std::string_view titleOf(Reason::Topic topic);

/// The function's other steps, where they are at hand, tell what a block was made for and what it becomes.
struct OtherSteps {
    const Trace* trace = nullptr;
    const FunctionTrace* function = nullptr;
};

std::vector<Reason> reasonsFor(const Values& values, const Divergence& divergence, int block,
                               const OtherSteps& others);

} // namespace lanescope
