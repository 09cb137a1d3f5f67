#include "tests/layout/support/graphs.h"

#include "core/client/layout/components.h"
#include "core/client/layout/groups.h"

#include <algorithm>
#include <random>
#include <set>

namespace lanescope::layout {
namespace {

/// The standard fixes the engine's numbers, but not those of its distributions or of `std::shuffle`.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    int below(int limit) { return engine_() % limit; }
    int between(int low, int high) { return low + below(high - low + 1); }

    template <typename T>
    void shuffle(std::span<T> items) {
        for (int count = items.size(); count > 1; --count)
            std::swap(items[count - 1], items[below(count)]);
    }

private:
    std::mt19937 engine_;
};

/// Wires ranges of blocks as statements. Each is entered at its first block and left at its last.
class Program {
public:
    Program(int nodeCount, bool structurized, Dice& dice) : structurized_(structurized), dice_(dice) {
        sequence(0, nodeCount - 1, {nodeCount - 1});
    }

    std::vector<Edge> edges;

private:
    static constexpr int longestStatement = 120;

    /// `jumps` are the blocks that a return, break or continue may lead to.
    void sequence(int first, int last, const std::vector<int>& jumps) {
        while (first < last) {
            const int end = first + dice_.between(1, std::min(last - first, longestStatement));
            statement(first, end, jumps);
            first = end;
        }
    }

    void statement(int first, int last, std::vector<int> jumps) {
        const int inner = last - first - 1;
        if (inner == 0) {
            edges.push_back({first, last});
            if (!structurized_ && dice_.below(4) == 0)
                edges.push_back({first, jumps[dice_.below(jumps.size())]});
            return;
        }
        const int kind = dice_.below(structurized_ ? 4 : 8);
        if (kind == 0) {
            const bool testsAtTop = !structurized_ && dice_.below(2) == 0;
            edges.insert(
                edges.end(),
                {{first, first + 1}, {last - 1, first + 1}, {testsAtTop ? first + 1 : last - 1, last}});
            sequence(first + 1, last - 1, {first + 1, last});
            return;
        }
        if (kind < 4)
            edges.push_back({first, last});
        const int fewArms = kind < 4 ? 1 : 2;
        int armsLeft = std::min(inner, kind < 7 ? fewArms : dice_.between(3, 6));
        for (int start = first + 1; armsLeft > 0; --armsLeft) {
            const int end = armsLeft == 1 ? last - 1 : dice_.between(start, last - armsLeft);
            edges.insert(edges.end(), {{first, start}, {end, last}});
            sequence(start, end, jumps);
            start = end + 1;
        }
    }

    bool structurized_;
    Dice& dice_;
};

std::vector<Edge> randomEdges(int nodeCount, bool acyclic, Dice& dice) {
    std::vector<Edge> edges;
    for (int node = 1; node < nodeCount; ++node) {
        if (acyclic || dice.below(10) > 0)
            edges.push_back({dice.below(node), node});
        const int from = dice.below(acyclic ? node : nodeCount);
        edges.push_back({from, acyclic ? dice.between(from + 1, nodeCount - 1) : dice.below(nodeCount)});
    }
    return edges;
}

/// The order in which a depth-first search from the entry finds the nodes; none for those it does not.
std::vector<int> discoveryTimes(const Graph& graph) {
    const Groups outgoing(graph.nodes.size(), graph.edges.size(),
                          [&](int edge) { return graph.edges[edge].from; });
    std::vector<int> times(graph.nodes.size(), none);
    int time = 0;
    for (std::vector<int> stack{0}; !stack.empty();) {
        const int node = stack.back();
        stack.pop_back();
        if (times[node] != none)
            continue;
        times[node] = time++;
        for (const int edge : outgoing[node])
            stack.push_back(graph.edges[edge].to);
    }
    return times;
}

} // namespace

Graph plainGraph(int nodeCount, std::vector<Edge> edges) {
    Graph graph{.edges = std::move(edges)};
    for (std::uint32_t node = 0; node < nodeCount; ++node)
        graph.nodes.push_back({.size = {100, 28}, .identity = node});
    return graph;
}

Graph withCycleNest(Graph graph) {
    if (graph.nodes.empty())
        return graph;
    const std::vector<int> times = discoveryTimes(graph);
    std::vector<Edge> reachable = graph.edges;
    std::erase_if(reachable, [&](Edge edge) { return times[edge.from] == none; });

    // Each round finds one level of the nest.
    for (std::vector<Edge> edges = reachable; !edges.empty();) {
        const std::vector<int> component = strongComponents(graph.nodes.size(), edges);
        std::erase_if(edges, [&](Edge edge) { return component[edge.from] != component[edge.to]; });
        std::vector<int> boxOf(graph.nodes.size(), noBox);
        for (const auto [from, to] : edges) {
            int& box = boxOf[component[to]];
            if (box == noBox) {
                box = graph.boxes.size();
                graph.boxes.push_back({.parent = graph.nodes[to].box, .entries = {to}, .label = {80, 18}});
            }
            graph.nodes[to].box = box;
            if (int& header = graph.boxes[box].entries.front(); times[to] < times[header])
                header = to;
        }
        std::vector<bool> listed(graph.nodes.size());
        for (const auto [from, to] : reachable) {
            const int box = boxOf[component[to]];
            if (box == noBox || component[from] == component[to] || listed[to])
                continue;
            listed[to] = true;
            if (to != graph.boxes[box].entries.front())
                graph.boxes[box].entries.push_back(to);
        }
        std::erase_if(edges, [&](Edge edge) {
            return edge.to == graph.boxes[graph.nodes[edge.to].box].entries.front();
        });
    }
    return graph;
}

Graph randomGraph(Shape shape, int nodeCount, std::uint32_t seed) {
    Dice dice(seed);
    std::vector<Edge> edges = shape == Shape::Structurized || shape == Shape::Structured
                                  ? Program(nodeCount, shape == Shape::Structurized, dice).edges
                                  : randomEdges(nodeCount, shape == Shape::Acyclic, dice);
    std::set<std::pair<int, int>> seen;
    std::erase_if(edges, [&](Edge edge) { return !seen.emplace(edge.from, edge.to).second; });
    Graph graph = withCycleNest(plainGraph(nodeCount, std::move(edges)));

    const bool withInstructions = dice.below(4) == 0;
    for (Node& node : graph.nodes) {
        // Text is not a whole number of pixels wide.
        node.size.width = dice.between(4 * 60, 4 * (withInstructions ? 560 : 220)) / 4.0;
        node.size.height = withInstructions ? dice.between(28, 700) : 28;
    }
    for (Box& box : graph.boxes)
        box.label.width = dice.between(60, 260);
    return graph;
}

Graph shuffled(const Graph& graph, std::uint32_t seed) {
    Dice dice(seed);
    std::vector<int> moved = indices(graph.nodes.size());
    if (!moved.empty())
        dice.shuffle(std::span(moved).subspan(1));
    Graph result = graph;
    for (int node = 0; node < graph.nodes.size(); ++node)
        result.nodes[moved[node]] = graph.nodes[node];
    for (Edge& edge : result.edges)
        edge = {moved[edge.from], moved[edge.to]};
    dice.shuffle(std::span(result.edges));
    for (Box& box : result.boxes)
        for (int& entry : box.entries)
            entry = moved[entry];
    return result;
}

} // namespace lanescope::layout
