// Graphviz's dot, in process. Safe to call from several threads, which then take turns.
#pragma once

#include "core/client/layout/layout.h"

namespace lanescope::layout::dot {

/// The x that dot gives to each vertex of a small acyclic graph. Answers are cached by shape.
std::vector<double> positions(int vertexCount, const std::vector<Edge>& edges);

/// Empties that cache, for timing a cold layout.
void forgetAnswers();

struct Picture {
    Size size;
    std::vector<Point> centres;
    std::vector<std::vector<Point>> curves; ///< For each edge, the control points of a cubic Bézier spline.
};

/// Dot's own picture of a whole graph, boxes aside, to compare with. It can take minutes.
Picture draw(const Graph& graph);

} // namespace lanescope::layout::dot
