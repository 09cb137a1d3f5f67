// Collects what the scopes draw, each in its own coordinates, and assembles the whole picture.
#pragma once

#include "core/client/layout/body.h"

namespace lanescope::layout {

/// A route comes down (or up) to `to.y` and runs across to `to.x`. Routes that have merged share their turns.
struct Turn {
    Point to;
    int scope = none; ///< None for a mere connection to `next`.
    int next = none;  ///< None if the route drops into its target from here.
};

struct Sheet {
    std::vector<Point> nodes;      ///< The top left corner of each node in its scope.
    std::vector<Point> scopes;     ///< That of each scope in its parent.
    std::vector<Point> labels;     ///< That of each scope's label in the scope.
    std::vector<Outline> outlines; ///< For each scope.
    std::vector<Turn> turns;       ///< First one for each edge, whose x is the edge's port.
};

Geometry assemble(const Graph& graph, const Nest& nest, Sheet sheet);

} // namespace lanescope::layout
