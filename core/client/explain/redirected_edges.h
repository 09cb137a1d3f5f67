// What a Flow or guard block stands for. Lanes that took an edge now go through such blocks, steered by their
// predicate phis; following those phis from each original block shows which edge that was.
#pragma once

#include "core/model/snapshot.h"

#include <map>

namespace lanescope {

struct RedirectedEdge {
    int from;
    int to;
    std::map<std::string_view, bool> predicates; ///< The block's phis, where they are known for these lanes.

    auto operator<=>(const RedirectedEdge&) const = default;
};

/// The snapshot is the one that the block's pass left, and `earlier`, if given, the one before it.
std::vector<RedirectedEdge> edgesRedirectedThrough(const Snapshot& snapshot, int block,
                                                   const Snapshot* earlier);

} // namespace lanescope
