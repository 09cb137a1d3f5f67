#include "core/client/layout/sheet.h"

#include <utility>

namespace lanescope::layout {
namespace {

Point operator+(Point a, Point b) {
    return {a.x + b.x, a.y + b.y};
}

Rect rectAt(Point corner, Size size) {
    return {corner.x, corner.y, size.width, size.height};
}

/// Shortens the way as it goes, so that many edges can leave a deep nest through one rail in linear time.
int nextBend(std::vector<Turn>& turns, int turn) {
    int bend = turns[turn].next;
    while (bend != none && turns[bend].scope == none)
        bend = turns[bend].next;
    while (turns[turn].next != bend)
        turn = std::exchange(turns[turn].next, bend);
    return bend;
}

} // namespace

Geometry assemble(const Graph& graph, const Nest& nest, Sheet sheet) {
    Geometry geometry{.size = sheet.outlines.front().size};
    std::vector<Point>& origins = sheet.scopes;
    geometry.boxes.resize(graph.boxes.size());
    for (const int index : nest.topDown) {
        const Scope& scope = nest.scopes[index];
        if (scope.parent != none)
            origins[index] = origins[index] + origins[scope.parent];
        if (scope.box != noBox)
            geometry.boxes[scope.box] = {
                rectAt(origins[index], sheet.outlines[index].size),
                rectAt(origins[index] + sheet.labels[index], graph.boxes[scope.box].label)};
    }
    geometry.nodes.reserve(graph.nodes.size());
    for (int node = 0; node < graph.nodes.size(); ++node)
        geometry.nodes.push_back(
            rectAt(origins[nest.scopeOf[node]] + sheet.nodes[node], graph.nodes[node].size));

    for (Turn& turn : sheet.turns)
        if (turn.scope != none)
            turn.to = turn.to + origins[turn.scope];
    geometry.edges.reserve(graph.edges.size());
    std::vector<Point> points;
    for (int edge = 0; edge < graph.edges.size(); ++edge) {
        const Rect& from = geometry.nodes[graph.edges[edge].from];
        points = {{sheet.turns[edge].to.x, from.y + from.height}};
        for (int turn = nextBend(sheet.turns, edge); turn != none; turn = nextBend(sheet.turns, turn)) {
            points.push_back({points.back().x, sheet.turns[turn].to.y});
            points.push_back(sheet.turns[turn].to);
        }
        points.push_back({points.back().x, geometry.nodes[graph.edges[edge].to].y});
        geometry.edges.push_back({points, isBackEdge(graph, nest, edge)});
    }
    return geometry;
}

} // namespace lanescope::layout
