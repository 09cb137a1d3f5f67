#include "tests/layout/support/crossings.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

namespace lanescope::layout {
namespace {

struct Line {
    Point upper;
    Point lower;
    Edge edge;
};

/// The signed distance of a point from a line, times that line's length.
double sideOf(const Line& line, Point point) {
    return (line.lower.x - line.upper.x) * (point.y - line.upper.y) -
           (line.lower.y - line.upper.y) * (point.x - line.upper.x);
}

std::optional<Point> crossing(const Line& a, const Line& b) {
    const double upper = sideOf(a, b.upper);
    const double lower = sideOf(a, b.lower);
    if (upper * lower >= 0 || sideOf(b, a.upper) * sideOf(b, a.lower) >= 0)
        return std::nullopt;
    const double t = upper / (upper - lower);
    return Point{std::lerp(b.upper.x, b.lower.x, t), std::lerp(b.upper.y, b.lower.y, t)};
}

} // namespace

Crossings countCrossings(const Graph& graph, const Geometry& geometry) {
    std::vector<Line> lines;
    for (int edge = 0; edge < geometry.edges.size(); ++edge) {
        const std::vector<Point>& points = geometry.edges[edge].points;
        for (int end = 1; end < points.size(); ++end) {
            const auto [upper, lower] = std::ranges::minmax(points[end - 1], points[end], {}, &Point::y);
            lines.push_back({upper, lower, graph.edges[edge]});
        }
    }
    std::ranges::sort(lines, {}, [](const Line& line) { return line.upper.y; });

    constexpr double placesPerPixel = 64;
    std::set<std::pair<long, long>> places;
    int edgePairs = 0;
    for (auto a = lines.begin(); a != lines.end(); ++a) {
        for (auto b = a + 1; b != lines.end() && b->upper.y <= a->lower.y; ++b) {
            if (a->edge.from == b->edge.from || a->edge.to == b->edge.to)
                continue;
            if (const auto point = crossing(*a, *b)) {
                places.emplace(std::lround(point->x * placesPerPixel),
                               std::lround(point->y * placesPerPixel));
                ++edgePairs;
            }
        }
    }
    return {static_cast<int>(places.size()), edgePairs};
}

} // namespace lanescope::layout
