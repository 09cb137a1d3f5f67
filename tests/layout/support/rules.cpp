#include "tests/layout/support/rules.h"

#include "core/client/layout/components.h"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <tuple>

namespace lanescope::layout {
namespace {

// What the painter needs; deliberately not the layout's own constants.
constexpr double railGap = 10;
constexpr double portGap = 18;
constexpr double cornerGap = 8;
constexpr double firstSegment = 16;
constexpr double lastSegment = 12;
constexpr std::size_t maxViolations = 50;

double right(const Rect& rect) {
    return rect.x + rect.width;
}

double bottom(const Rect& rect) {
    return rect.y + rect.height;
}

bool overlap(const Rect& a, const Rect& b) {
    return a.x < right(b) && b.x < right(a) && a.y < bottom(b) && b.y < bottom(a);
}

bool contains(const Rect& outer, const Rect& inner) {
    return outer.x <= inner.x && outer.y <= inner.y && right(inner) <= right(outer) &&
           bottom(inner) <= bottom(outer);
}

Rect between(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)};
}

/// A horizontal or vertical piece of an edge or a frame.
struct Stretch {
    bool vertical;
    double across;
    double from;
    double to;
    int target; ///< Negative for a frame.
    double gap; ///< The distance that it needs from the lines of other targets.

    auto operator<=>(const Stretch&) const = default;
};

class Checker {
public:
    Checker(const Graph& graph, const Geometry& geometry)
        : graph_(graph), geometry_(geometry), canvas_{0, 0, geometry.size.width, geometry.size.height},
          component_(strongComponents(graph.nodes.size(), graph.edges)), ports_(graph.nodes.size()) {}

    std::vector<std::string> run() {
        if (!require(geometry_.nodes.size() == graph_.nodes.size() &&
                         geometry_.edges.size() == graph_.edges.size() &&
                         geometry_.boxes.size() == graph_.boxes.size(),
                     "a node, an edge or a box is lost"))
            return violations_;
        for (int edge = 0; edge < graph_.edges.size(); ++edge)
            if (const std::vector<Point>& points = geometry_.edges[edge].points; !points.empty())
                ports_[graph_.edges[edge].from].push_back(points.front().x);
        for (int node = 0; node < graph_.nodes.size(); ++node)
            checkNode(node);
        for (int box = 0; box < graph_.boxes.size(); ++box)
            checkBox(box);
        for (int edge = 0; edge < graph_.edges.size(); ++edge)
            checkEdge(edge);
        checkLines();
        return violations_;
    }

private:
    bool require(bool holds, const auto&... words) {
        if (!holds && violations_.size() < maxViolations) {
            std::ostringstream sentence;
            (sentence << ... << words);
            violations_.push_back(sentence.str());
        }
        return holds;
    }

    /// For each box, whether it is `innermost` or lies around it.
    std::vector<bool> around(int innermost) const {
        std::vector<bool> boxes(graph_.boxes.size());
        for (int box = innermost; box != noBox; box = graph_.boxes[box].parent)
            boxes[box] = true;
        return boxes;
    }

    const Rect& boundsOf(int box) const { return box == noBox ? canvas_ : geometry_.boxes[box].bounds; }

    bool hasRoomForPorts(int node, double gap) const {
        return (std::ssize(ports_[node]) - 1) * gap + 2 * cornerGap <= graph_.nodes[node].size.width;
    }

    void checkNode(int node) {
        const Rect& rect = geometry_.nodes[node];
        require(Size{rect.width, rect.height} == graph_.nodes[node].size, "node ", node,
                " has the wrong size");
        require(contains(boundsOf(graph_.nodes[node].box), rect), "node ", node, " lies outside its box");
        for (int other = 0; other < node; ++other)
            require(!overlap(rect, geometry_.nodes[other]), "node ", node, " overlaps node ", other);
        const std::vector<bool> holds = around(graph_.nodes[node].box);
        for (int box = 0; box < graph_.boxes.size(); ++box) {
            require(holds[box] || !overlap(rect, boundsOf(box)), "node ", node, " intrudes on box ", box);
            require(!overlap(rect, geometry_.boxes[box].label), "node ", node, " covers the label of box ",
                    box);
        }
        std::vector<double>& ports = ports_[node];
        std::ranges::sort(ports);
        for (int port = 1; port < ports.size() && hasRoomForPorts(node, portGap); ++port)
            require(ports[port] - ports[port - 1] >= portGap, "node ", node, " has crowded ports");
    }

    void checkBox(int box) {
        const auto& [bounds, label] = geometry_.boxes[box];
        const int parent = graph_.boxes[box].parent;
        require(contains(boundsOf(parent), bounds), "box ", box, " lies outside its parent");
        require(contains(bounds, label) && Size{label.width, label.height} == graph_.boxes[box].label, "box ",
                box, " has no room for its label");
        require(parent == noBox || !overlap(bounds, geometry_.boxes[parent].label), "box ", box,
                " covers the label of its parent");
        for (int other = 0; other < box; ++other)
            require(graph_.boxes[other].parent != parent || !overlap(bounds, boundsOf(other)), "box ", box,
                    " overlaps box ", other);
        const Point upperLeft{bounds.x, bounds.y};
        const Point lowerRight{right(bounds), bottom(bounds)};
        for (const Point corner : {Point{upperLeft.x, lowerRight.y}, Point{lowerRight.x, upperLeft.y}}) {
            addLine(corner, upperLeft, -1, railGap);
            addLine(corner, lowerRight, -1, railGap);
        }
    }

    void checkEdge(int edge) {
        const auto [from, to] = graph_.edges[edge];
        const auto& [points, back] = geometry_.edges[edge];
        const std::string name = "edge " + std::to_string(from) + " -> " + std::to_string(to);
        if (!require(points.size() >= 2, name, " is lost"))
            return;
        const Rect& source = geometry_.nodes[from];
        const Rect& target = geometry_.nodes[to];
        const Point start = points.front();
        const Point end = points.back();
        require(start.y == bottom(source) && source.x <= start.x && start.x <= right(source), name,
                " does not leave its source's bottom");
        require(end.y == target.y && target.x <= end.x && end.x <= right(target), name,
                " does not reach its target's top");
        require(points[1].y - start.y >= firstSegment, name, " has no room for its mark");
        require(end.y - points[points.size() - 2].y >= lastSegment, name, " has no room for its arrowhead");

        const std::vector<bool> holdsSource = around(graph_.nodes[from].box);
        const std::vector<bool> holdsTarget = around(graph_.nodes[to].box);
        int innermost = noBox;
        bool closesBox = false;
        for (int box = 0; box < graph_.boxes.size(); ++box) {
            innermost = holdsSource[box] && holdsTarget[box] ? box : innermost;
            closesBox |= holdsSource[box] && graph_.boxes[box].entries.front() == to;
            require(back || !holdsSource[box] || holdsTarget[box] || target.y > bottom(boundsOf(box)), name,
                    " does not end below the box that it leaves");
        }
        require(back ? component_[from] == component_[to] && end.y < start.y : !closesBox, name,
                " is wrong about closing a cycle");

        for (int index = 1; index < points.size(); ++index) {
            const Point a = points[index - 1];
            const Point b = points[index];
            require(index % 2 == 1 ? a.x == b.x && a.y != b.y : a.y == b.y && a.x != b.x, name,
                    " does not turn at right angles");
            require(back || a.y <= b.y, name, " runs upward");
            const Rect line = between(a, b);
            require(contains(boundsOf(innermost), line), name,
                    " strays from the box that holds both its ends");
            for (int node = 0; node < graph_.nodes.size(); ++node)
                require(!overlap(line, geometry_.nodes[node]), name, " crosses node ", node);
            for (int box = 0; box < graph_.boxes.size(); ++box) {
                require(!overlap(line, geometry_.boxes[box].label), name, " crosses the label of box ", box);
                require(holdsSource[box] || holdsTarget[box] || !overlap(line, boundsOf(box)), name,
                        " passes through box ", box);
            }
            addLine(a, b, to, index == 1 && !hasRoomForPorts(from, railGap) ? 0 : railGap);
        }
    }

    void addLine(Point a, Point b, int target, double gap) {
        const Rect line = between(a, b);
        if (a.x == b.x)
            lines_.push_back({true, line.x, line.y, bottom(line), target, gap});
        else
            lines_.push_back({false, line.y, line.x, right(line), target, gap});
    }

    void checkLines() {
        std::ranges::sort(lines_);
        lines_.erase(std::ranges::unique(lines_).begin(), lines_.end());
        for (auto a = lines_.begin(); a != lines_.end(); ++a) {
            for (auto b = a + 1; b != lines_.end() && b->vertical == a->vertical; ++b) {
                const double distance = b->across - a->across;
                if (distance >= railGap)
                    break;
                if (a->target == b->target || a->to < b->from || b->to < a->from)
                    continue;
                if (a->target < 0 || b->target < 0)
                    require(false, "an edge to ", std::max(a->target, b->target), " runs along a frame");
                else
                    require(distance > 0 && distance >= std::min(a->gap, b->gap), "edges to ", a->target,
                            " and ", b->target, distance > 0 ? " run too close" : " share a line");
            }
        }
    }

    const Graph& graph_;
    const Geometry& geometry_;
    Rect canvas_;
    std::vector<int> component_;
    std::vector<std::vector<double>> ports_;
    std::vector<Stretch> lines_;
    std::vector<std::string> violations_;
};

} // namespace

std::vector<std::string> findViolations(const Graph& graph, const Geometry& geometry) {
    return Checker(graph, geometry).run();
}

} // namespace lanescope::layout
