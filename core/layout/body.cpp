#include "core/layout/body.h"

#include <algorithm>
#include <cmath>

namespace lanescope::layout {

BodyBuilder::BodyBuilder(const Graph& graph, const Nest& nest)
    : graph_(graph), nest_(nest),
      nodesIn_(nest.scopes.size(), graph.nodes.size(), [&](int node) { return nest.scopeOf[node]; }),
      children_(nest.scopes.size(), nest.scopes.size(), [&](int scope) { return nest.scopes[scope].parent; }),
      outgoing_(graph.nodes.size(), graph.edges.size(), [&](int edge) { return graph.edges[edge].from; }),
      outermostSource_(graph.nodes.size(), nest.scopes.size()), arrivals_(graph.nodes.size()) {
    for (int node = 0; node < graph.nodes.size(); ++node)
        std::ranges::sort(outgoing_[node], {},
                          [&](int edge) { return graph.nodes[graph.edges[edge].to].identity; });
    for (int edge = 0; edge < graph.edges.size(); ++edge) {
        int& depth = outermostSource_[graph.edges[edge].to];
        depth = std::min(depth, nest.scopes[nest.edgeScope[edge]].depth);
    }
    // The function's entry is entered from above even if it heads a cycle.
    outermostSource_[0] = 0;
}

Body BodyBuilder::build(int scope, const std::vector<Outline>& outlines) {
    Body body;
    addUnits(body, scope, outlines);
    std::size_t mostLinks = 0;
    for (const Unit& unit : body.units)
        mostLinks += unit.isBlock() ? 1 + outgoing_[unit.node].size()
                                    : outlines[unit.scope].entries.size() + outlines[unit.scope].exits.size();
    body.links.reserve(mostLinks);

    for (int unit = 0; unit < body.units.size(); ++unit) {
        const Unit& to = body.units[unit];
        if (to.isBlock())
            addArrival(body, scope, to.node, {.unit = unit});
        else
            for (const Gate& gate : outlines[to.scope].entries)
                addArrival(body, scope, gate.target, {unit, gate.x - to.left, gate.turn});
    }
    for (int unit = 0; unit < body.units.size(); ++unit) {
        const Unit& from = body.units[unit];
        if (from.isBlock())
            for (const int edge : outgoing_[from.node])
                addDeparture(body, scope,
                             {.from = unit,
                              .target = graph_.edges[edge].to,
                              .turnBefore = edge,
                              .scope = nest_.edgeScope[edge]});
        else
            for (const Gate& gate : outlines[from.scope].exits)
                addDeparture(body, scope,
                             {.from = unit,
                              .target = gate.target,
                              .fromOffset = gate.x - from.left,
                              .turnBefore = gate.turn,
                              .scope = gate.scope});
    }
    return body;
}

void BodyBuilder::addUnits(Body& body, int scope, const std::vector<Outline>& outlines) const {
    body.units.reserve(nodesIn_[scope].size() + children_[scope].size());
    for (const int node : nodesIn_[scope]) {
        // Whole pixels keep sums of coordinates exact, so that lines which should meet do.
        const Size size = graph_.nodes[node].size;
        const double half = std::ceil(size.width / 2);
        body.units.push_back({.node = node,
                              .identity = graph_.nodes[node].identity,
                              .left = half,
                              .right = half,
                              .height = std::ceil(size.height)});
    }
    for (const int child : children_[scope]) {
        const Outline& outline = outlines[child];
        body.units.push_back({.scope = child,
                              .identity = graph_.nodes[nest_.scopes[child].header].identity,
                              .left = outline.axis,
                              .right = outline.size.width - outline.axis,
                              .height = outline.size.height,
                              .blockCount = outline.blockCount});
    }
    std::ranges::sort(body.units, {}, &Unit::identity);
}

void BodyBuilder::addArrival(Body& body, int scope, int target, const Arrival& arrival) {
    arrivals_[target] = arrival;
    const bool isHeader = target == nest_.scopes[scope].header;
    if (isHeader || (scope == 0 && target == 0))
        body.start = arrival.unit;
    if (isHeader)
        body.mainEntry = body.links.size();
    if (isHeader || outermostSource_[target] < nest_.scopes[scope].depth)
        body.links.push_back(arriving({.target = target}));
}

void BodyBuilder::addDeparture(Body& body, int scope, Link link) const {
    if (link.scope == scope && link.target == nest_.scopes[scope].header)
        link.to = backChannel;
    else if (link.scope == scope)
        link = arriving(link);
    body.links.push_back(link);
}

Link BodyBuilder::arriving(Link link) const {
    const Arrival& arrival = arrivals_[link.target];
    link.to = arrival.unit;
    link.toOffset = arrival.offset;
    link.turnAfter = arrival.turn;
    return link;
}

} // namespace lanescope::layout
