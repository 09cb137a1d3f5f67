#include "views/scene/walk.h"

namespace lanescope {
namespace {

bool isSelected(const Stop& stop, Sides<int> selected) {
    return selected[stop.first] == stop.second;
}

/// The far end of the cheapest edge that `costOf` gives a cost.
template <typename Cost>
int cheapestEnd(const Scene& scene, int node, const Cost& costOf) {
    int best = none;
    double least = 0;
    for (const SceneEdge& edge : scene.edges)
        if (const std::optional<double> cost = costOf(edge); cost && (best == none || *cost < least)) {
            best = edge.to == node ? edge.from : edge.to;
            least = *cost;
        }
    return best;
}

int followNode(const Scene& scene, int node, Move move) {
    const auto centreOf = [&](int each) { return scene.nodes[each].rect.center(); };
    const auto length = [&](const SceneEdge& edge) {
        constexpr double lastResort = 1e9;
        return (centreOf(edge.from) - centreOf(edge.to)).manhattanLength() + (edge.back ? lastResort : 0);
    };
    const auto when = [](bool applies, double cost) { return applies ? std::optional(cost) : std::nullopt; };
    switch (move) {
    case Move::Down:
        return cheapestEnd(scene, node,
                           [&](const SceneEdge& edge) { return when(edge.from == node, length(edge)); });
    case Move::Up:
        return cheapestEnd(scene, node,
                           [&](const SceneEdge& edge) { return when(edge.to == node, length(edge)); });
    case Move::True:
    case Move::False:
        return cheapestEnd(scene, node, [&](const SceneEdge& edge) {
            return when(
                edge.from == node && edge.kind == (move == Move::True ? EdgeKind::True : EdgeKind::False), 0);
        });
    case Move::Left:
    case Move::Right: break;
    }
    const int above = followNode(scene, node, Move::Up);
    const auto own = std::ranges::find_if(
        scene.edges, [&](const SceneEdge& edge) { return edge.from == above && edge.to == node; });
    return cheapestEnd(scene, node, [&](const SceneEdge& edge) {
        if (edge.from != above)
            return when(false, 0);
        const double ahead =
            (edge.points.front().x() - own->points.front().x()) * (move == Move::Right ? 1 : -1);
        return when(ahead > 0, ahead);
    });
}

} // namespace

std::vector<Stop> fromTopToBottom(const Comparison& comparison, const std::function<bool(Side, int)>& test) {
    std::vector<std::tuple<double, double, Stop>> placed;
    // A block that only the earlier side has is placed just below the nearest block above it that both have.
    const auto addSide = [&](Side side) {
        const Scene& scene = comparison.scenes[side];
        std::vector<std::pair<double, int>> downward;
        downward.reserve(scene.diff.size());
        for (int block = 0; block < scene.diff.size(); ++block)
            downward.emplace_back(scene.nodes[scene.nodeOfBlock[block]].rect.top(), block);
        std::ranges::sort(downward);
        double level = 0;
        for (const auto& [top, block] : downward) {
            const int counterpart = scene.diff[block].counterpart;
            const Scene& after = comparison.scenes.after;
            if (side == Side::After || counterpart != none)
                level = side == Side::After ? top : after.nodes[after.nodeOfBlock[counterpart]].rect.top();
            if (test(side, block) &&
                (side == Side::After || counterpart == none || !test(Side::After, counterpart)))
                placed.emplace_back(level + (side == Side::Before), top, Stop(side, block));
        }
    };
    addSide(Side::After);
    addSide(Side::Before);
    std::ranges::sort(placed);
    std::vector<Stop> stops;
    stops.reserve(placed.size());
    for (const auto& each : placed)
        stops.push_back(std::get<Stop>(each));
    return stops;
}

std::optional<Stop> nextOf(const std::vector<Stop>& stops, Sides<int> selected, int direction) {
    if (stops.empty())
        return std::nullopt;
    const auto at = std::ranges::find_if(stops, [&](const Stop& stop) { return isSelected(stop, selected); });
    if (at == stops.end())
        return direction > 0 ? stops.front() : stops.back();
    return stops[(at - stops.begin() + direction + std::ssize(stops)) % std::ssize(stops)];
}

std::optional<Stop> nextChange(const Comparison& comparison, Sides<int> selected, int direction) {
    const auto changed = [&](Side side, int block) {
        return comparison.diff.blocks[side][block].change != Change::Same;
    };
    // With the selected block among the stops, the search goes on from where it is.
    const auto next = nextOf(fromTopToBottom(comparison,
                                             [&](Side side, int block) {
                                                 return changed(side, block) || selected[side] == block;
                                             }),
                             selected, direction);
    return next && changed(next->first, next->second) ? next : std::nullopt;
}

int follow(const Scene& scene, int block, Move move) {
    if (block == none)
        return scene.nodes.empty() ? none : 0;
    const int node = followNode(scene, scene.nodeOfBlock[block], move);
    return node == none ? none : scene.nodes[node].block();
}

} // namespace lanescope
