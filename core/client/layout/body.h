// One scope as an acyclic graph of rigid units: its own blocks, and its child scopes, already drawn.
#pragma once

#include "core/client/layout/nest.h"

namespace lanescope::layout {

/// Where all edges to one node cross a scope's border.
struct Gate {
    int target = none;
    double x = 0;    ///< From the scope's left border.
    int turn = none; ///< The route's next turn after an entry, or its last one before an exit.
    int scope = 0;   ///< For an exit, the innermost scope that holds the target as well.
};

/// What a drawn scope shows to its parent.
struct Outline {
    Size size;
    double axis = 0; ///< Where the main path enters, from the left border.
    int blockCount = 0;
    std::vector<Gate> entries; ///< Along the top.
    std::vector<Gate> exits;   ///< Along the bottom.
};

struct Unit {
    int node = none;
    int scope = none;
    std::uint32_t identity = 0;
    double left = 0; ///< How far the unit reaches to each side of its axis.
    double right = 0;
    double height = 0;
    int blockCount = 1;

    bool isBlock() const { return node != none; }
};

constexpr int outside = -1;  ///< The end of a link that enters or leaves the scope.
constexpr int backRail = -2; ///< The end of a link that returns to the header.

/// All edges from one unit to one node.
struct Link {
    int from = outside;
    int to = outside;
    int target = none;
    double fromOffset =
        0; ///< A gate's distance from its unit's axis. Zero for blocks, whose ports can slide.
    double toOffset = 0;
    int turnBefore = none;
    int turnAfter = none;
    int scope = 0; ///< The innermost scope that holds the edges' two ends.
};

/// In a deep irreducible nest, hundreds of rails pass through every level. Rather than placing them anew each
/// time, a scope extends them straight from its child to its own border, and keeps everything else to their
/// sides.
struct Wall {
    int unit = none;
    std::vector<Gate>
        entries; ///< Those gates of the unit that are extended. They have no links to the outside.
    std::vector<Gate> exits;
};

/// Units and links come in an order that does not depend on the order of the graph's nodes and edges.
struct Body {
    std::vector<Unit> units;
    std::vector<Link> links;
    int start = none;     ///< The unit that holds the header, or the function's entry.
    int mainEntry = none; ///< The link from outside to the header.
    Wall wall;
};

class BodyBuilder {
public:
    BodyBuilder(const Graph& graph, const Nest& nest);

    /// `outlines` must hold those of the scope's children. The first turn of an edge has that edge's index.
    Body build(int scope, const std::vector<Outline>& outlines);

private:
    struct Arrival {
        int unit = none;
        double offset = 0;
        int turn = none;
    };

    void addUnits(Body& body, int scope, const std::vector<Outline>& outlines) const;
    void chooseWall(Body& body, int scope, const std::vector<Outline>& outlines);
    void addArrival(Body& body, int scope, int target, const Arrival& arrival);
    void addDeparture(Body& body, int scope, Link link) const;
    Link arriving(Link link) const;
    bool isEnteredFromOutside(int scope, int node) const;

    const Graph& graph_;
    const Nest& nest_;
    Groups nodesIn_;
    Groups children_;
    Groups outgoing_;
    std::vector<int> outermostSource_; ///< For each node, the least depth at which an edge to it runs.
    std::vector<int> soughtIn_; ///< For each node, the last scope in which a unit beside the wall led to it.
    std::vector<Arrival> arrivals_; ///< For each node, how to reach it in the scope being built.
};

} // namespace lanescope::layout
