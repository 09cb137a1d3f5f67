#include "core/client/layout/body.h"

#include <algorithm>
#include <cmath>

namespace lanescope::layout {
namespace {

constexpr std::size_t minWallGates = 48;

} // namespace

BodyBuilder::BodyBuilder(const Graph& graph, const Nest& nest)
    : graph_(graph), nest_(nest),
      nodesIn_(nest.scopes.size(), graph.nodes.size(), [&](int node) { return nest.scopeOf[node]; }),
      children_(nest.scopes.size(), nest.scopes.size(), [&](int scope) { return nest.scopes[scope].parent; }),
      outgoing_(graph.nodes.size(), graph.edges.size(), [&](int edge) { return graph.edges[edge].from; }),
      outermostSource_(graph.nodes.size(), nest.scopes.size()), soughtIn_(graph.nodes.size(), none),
      arrivals_(graph.nodes.size()) {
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
    chooseWall(body, scope, outlines);
    body.links.reserve(2 * body.units.size() + 1);

    for (int unit = 0; unit < body.units.size(); ++unit) {
        const Unit& to = body.units[unit];
        if (to.isBlock()) {
            addArrival(body, scope, to.node, {.unit = unit});
            continue;
        }
        for (const Gate& gate : outlines[to.scope].entries) {
            addArrival(body, scope, gate.target, {unit, gate.x - to.left, gate.turn});
            if (unit == body.wall.unit && isEnteredFromOutside(scope, gate.target))
                body.wall.entries.push_back(gate);
        }
    }
    for (int unit = 0; unit < body.units.size(); ++unit) {
        const Unit& from = body.units[unit];
        if (from.isBlock()) {
            for (const int edge : outgoing_[from.node])
                addDeparture(body, scope,
                             {.from = unit,
                              .target = graph_.edges[edge].to,
                              .turnBefore = edge,
                              .scope = nest_.edgeScope[edge]});
            continue;
        }
        for (const Gate& gate : outlines[from.scope].exits) {
            if (unit == body.wall.unit && gate.scope != scope && soughtIn_[gate.target] != scope)
                body.wall.exits.push_back(gate);
            else
                addDeparture(body, scope,
                             {.from = unit,
                              .target = gate.target,
                              .fromOffset = gate.x - from.left,
                              .turnBefore = gate.turn,
                              .scope = gate.scope});
        }
    }
    return body;
}

void BodyBuilder::chooseWall(Body& body, int scope, const std::vector<Outline>& outlines) {
    const auto gateCount = [&](const Unit& unit) {
        return unit.isBlock() ? 0 : outlines[unit.scope].entries.size() + outlines[unit.scope].exits.size();
    };
    const auto busiest = std::ranges::max_element(body.units, {}, gateCount);
    if (scope == 0 || gateCount(*busiest) < minWallGates ||
        nest_.scopeOf[nest_.scopes[scope].header] != scope)
        return;
    body.wall.unit = busiest - body.units.begin();
    body.wall.entries.reserve(outlines[busiest->scope].entries.size());
    body.wall.exits.reserve(outlines[busiest->scope].exits.size());
    for (const Unit& unit : body.units) {
        if (unit.isBlock())
            for (const int edge : outgoing_[unit.node])
                soughtIn_[graph_.edges[edge].to] = scope;
        else if (&unit != &*busiest)
            for (const Gate& gate : outlines[unit.scope].exits)
                soughtIn_[gate.target] = scope;
    }
}

bool BodyBuilder::isEnteredFromOutside(int scope, int node) const {
    return outermostSource_[node] < nest_.scopes[scope].depth;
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
    if (isHeader || (isEnteredFromOutside(scope, target) && arrival.unit != body.wall.unit))
        body.links.push_back(arriving({.target = target}));
}

void BodyBuilder::addDeparture(Body& body, int scope, Link link) const {
    if (link.scope == scope && link.target == nest_.scopes[scope].header)
        link.to = backRail;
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
