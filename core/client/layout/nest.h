// The nest of scopes: the whole graph, its boxes, and an unframed scope for each cycle without a box.
#pragma once

#include "core/client/layout/groups.h"
#include "core/client/layout/layout.h"

namespace lanescope::layout {

struct Scope {
    int parent = none;
    int header = none; ///< The node that back edges lead to.
    int box = noBox;
    int depth = 0;
};

/// Without its back edges, and with its children taken as units, every scope is acyclic.
struct Nest {
    std::vector<Scope> scopes;  ///< Scope 0 is the whole graph.
    std::vector<int> topDown;   ///< Scopes, parents first.
    std::vector<int> scopeOf;   ///< For each node, the innermost scope that holds it.
    std::vector<int> edgeScope; ///< For each edge, the innermost scope that holds both ends.
};

Nest buildNest(const Graph& graph);

inline bool isBackEdge(const Graph& graph, const Nest& nest, int edge) {
    return nest.scopes[nest.edgeScope[edge]].header == graph.edges[edge].to;
}

} // namespace lanescope::layout
