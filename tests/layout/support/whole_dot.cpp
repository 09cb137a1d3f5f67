#include "tests/layout/support/whole_dot.h"

#include "core/client/layout/dot.h"

namespace lanescope::layout {
namespace {

constexpr int stepsPerCurve = 8;

std::vector<Point> flatten(const std::vector<Point>& controls) {
    if (controls.empty())
        return {};
    std::vector<Point> points{controls.front()};
    for (int first = 0; first + 3 < controls.size(); first += 3) {
        for (int step = 1; step <= stepsPerCurve; ++step) {
            const double t = static_cast<double>(step) / stepsPerCurve;
            const double s = 1 - t;
            const auto blend = [&](double Point::* axis) {
                return s * s * s * controls[first].*axis + 3 * s * s * t * controls[first + 1].*axis +
                       3 * s * t * t * controls[first + 2].*axis + t * t * t * controls[first + 3].*axis;
            };
            points.push_back({blend(&Point::x), blend(&Point::y)});
        }
    }
    return points;
}

} // namespace

Geometry layOutWithWholeDot(const Graph& graph) {
    const dot::Picture picture = dot::draw(graph);
    Geometry geometry{.size = picture.size};
    for (int node = 0; node < graph.nodes.size(); ++node) {
        const auto [width, height] = graph.nodes[node].size;
        const Point centre = picture.centres[node];
        geometry.nodes.push_back({centre.x - width / 2, centre.y - height / 2, width, height});
    }
    for (int edge = 0; edge < graph.edges.size(); ++edge) {
        const auto [from, to] = graph.edges[edge];
        geometry.edges.push_back(
            {flatten(picture.curves[edge]), picture.centres[to].y <= picture.centres[from].y});
    }
    return geometry;
}

} // namespace lanescope::layout
