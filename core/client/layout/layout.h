// Places a control-flow graph: sizes in, geometry out. Units are pixels at 100% zoom; y grows downward.
#pragma once

#include <cstdint>
#include <vector>

namespace lanescope::layout {

struct Point {
    double x = 0;
    double y = 0;
    bool operator==(const Point&) const = default;
};

struct Size {
    double width = 0;
    double height = 0;
    bool operator==(const Size&) const = default;
};

struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    bool operator==(const Rect&) const = default;
};

constexpr int noBox = -1;

struct Node {
    Size size;
    int box = noBox; ///< The innermost box that holds the node.
    /// Unique, and the same for a block in every step. Ties are broken by it, never by a position in
    /// `Graph::nodes` or `Graph::edges`, so reordering blocks or inverting a branch moves nothing.
    std::uint32_t identity = 0;
};

struct Edge {
    int from = 0;
    int to = 0;
};

/// A cycle, drawn as a frame around its nodes.
struct Box {
    int parent = noBox;
    std::vector<int> entries; ///< The header first; more than one if the cycle is irreducible.
    Size label;               ///< Room to keep free for a caption.
};

struct Graph {
    std::vector<Node> nodes; ///< Node 0 is the entry. Unreachable nodes may form cycles that have no box.
    std::vector<Edge> edges; ///< At most one for each ordered pair of nodes.
    std::vector<Box> boxes;  ///< Parents before their children.
};

struct Route {
    std::vector<Point> points; ///< An orthogonal polyline from the source's border to the target's.
    bool back = false;         ///< The edge closes a cycle, and so runs upward.
    bool operator==(const Route&) const = default;
};

struct Frame {
    Rect bounds;
    Rect label; ///< Inside `bounds`, along its top, and clear of nodes and edges.
    bool operator==(const Frame&) const = default;
};

/// Parallel to the vectors of the `Graph`; everything lies between (0, 0) and `size`.
struct Geometry {
    Size size;
    std::vector<Rect> nodes;
    std::vector<Route> edges;
    std::vector<Frame> boxes;
    bool operator==(const Geometry&) const = default;
};

/// Deterministic, and safe to call from several threads at once.
Geometry layOut(const Graph& graph);

} // namespace lanescope::layout
