// Pairs the blocks of two versions of a function that share no identities: two dumps, builds or files.
#pragma once

#include "core/model/snapshot.h"

namespace lanescope {

struct BlockSketch {
    std::string name;
    bool isNameStable = false;        ///< Otherwise it is a number, or was made up by a pass.
    int family = 0;                   ///< Only blocks of one family are paired by guesswork.
    std::vector<std::uint32_t> lines; ///< Hashes of what it does, without phis, branches and numbers.
    std::vector<int> successors;

    void addLine(std::string_view text, const Instruction& instruction);
};

/// For each block of `other`, its partner in `one`, or `none`. `known` holds the pairs that are certain, in
/// the same form.
std::vector<int> matchBlocks(const std::vector<BlockSketch>& one, const std::vector<BlockSketch>& other,
                             std::vector<int> known = {});

} // namespace lanescope
