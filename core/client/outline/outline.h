// A function as a tree of loops, regions, inlined calls and repeated shapes, in which no part has more than a
// few others. A large graph is folded by it.
#pragma once

#include "core/model/snapshot.h"

namespace lanescope {

struct OutlinePart {
    enum class Kind : std::uint8_t { Block, Loop, Region, Stretch };

    Kind kind = Kind::Stretch;
    std::vector<int> children; ///< In the order in which a wave comes to them.
    int parent = none;
    int entry = none; ///< The first of its blocks.
    int blocks = 0;
    /// Those that no pass has added, so that a part has about the same weight at each step.
    int weight = 0;
    int times = 1;   ///< Above 1 if it is one shape, over and over.
    int call = none; ///< The innermost inlined call that holds all of it.
};

class Outline {
public:
    /// The snapshot has blocks, and outlives this object.
    explicit Outline(const Snapshot& snapshot);

    const OutlinePart& operator[](int part) const { return parts_[part]; }
    int size() const { return static_cast<int>(parts_.size()); }
    /// The whole function. A block's part has the block's own index.
    int root() const { return size() - 1; }
    std::vector<int> blocksOf(int part) const;

    /// "loop", "16 times", "sinf" or a block's name.
    std::string titleOf(int part) const;
    /// "k.hip:12–20", as the code around the part sees it; empty without source lines.
    std::string linesOf(int part) const;

private:
    const Snapshot& snapshot_;
    std::vector<OutlinePart> parts_; ///< Children before their parents.
};

/// The outermost of the calls around `inner` that lies within `outer`; `none` if there is none.
int callWithin(const Snapshot& snapshot, int inner, int outer);

} // namespace lanescope
