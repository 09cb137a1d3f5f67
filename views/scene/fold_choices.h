// The changes that a user can make to what is folded.
#pragma once

#include "views/scene/comparison.h"

namespace lanescope {

struct FoldChoice {
    Fold fold;
    std::string description; ///< "cycle at header (5 blocks)"
};

/// The cycles and regions around a node that would hide more than it does, the smallest first.
std::vector<FoldChoice> foldsAround(const Scene& scene, int node);

Folding withFolded(Folding folding, const Fold& fold);
Folding withOpened(Folding folding, const Opening& opening);
Folding withUnfolded(Folding folding, const Scene& scene, int node);

} // namespace lanescope
