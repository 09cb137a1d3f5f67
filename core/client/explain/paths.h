// Ways through a snapshot's graph.
#pragma once

#include "core/model/block_order.h"

namespace lanescope {

using Path = std::vector<int>;

/// For each block, whether a path from `start` that never touches `avoided` leads there.
std::vector<bool> reachesAvoiding(const Snapshot& snapshot, int start, int avoided);
/// Two short paths from the branch that share no block until they end, at the same one of `goals` or at two.
/// Empty if there are none.
std::vector<Path> disjointPaths(const Snapshot& snapshot, int branch, const std::vector<int>& goals);

} // namespace lanescope
