#include "core/client/layout/nest.h"

#include "core/client/layout/components.h"
#include "core/client/layout/tree.h"

#include <algorithm>
#include <tuple>

namespace lanescope::layout {
namespace {

/// Fills in what follows from the scopes' parents.
Tree resolve(const Graph& graph, Nest& nest) {
    const Groups children(nest.scopes.size(), nest.scopes.size(),
                          [&](int scope) { return nest.scopes[scope].parent; });
    Tree tree(nest.scopes.size(), 0);
    nest.topDown = {0};
    for (int done = 0; done < nest.topDown.size(); ++done) {
        const int parent = nest.topDown[done];
        for (const int child : children[parent]) {
            tree.attach(child, parent);
            nest.scopes[child].depth = tree.depth(child);
            nest.topDown.push_back(child);
        }
    }
    nest.edgeScope.clear();
    for (const Edge& edge : graph.edges)
        nest.edgeScope.push_back(tree.commonAncestor(nest.scopeOf[edge.from], nest.scopeOf[edge.to]));
    return tree;
}

/// Adds a scope for each cycle that has none. Its members are nodes, and scopes numbered after the nodes.
class CycleFinder {
public:
    CycleFinder(const Graph& graph, Nest& nest)
        : graph_(graph), nest_(nest), vertexOf_(graph.nodes.size() + nest.scopes.size(), none) {}

    void run(const Tree& tree) {
        std::vector<Arc> arcs;
        for (int edge = 0; edge < graph_.edges.size(); ++edge) {
            if (isBackEdge(graph_, nest_, edge))
                continue;
            const int scope = nest_.edgeScope[edge];
            const auto memberAround = [&](int node) -> int {
                const int inner = tree.ancestorAt(nest_.scopeOf[node], tree.depth(scope) + 1);
                return inner == scope ? node : graph_.nodes.size() + inner;
            };
            const auto [from, to] = graph_.edges[edge];
            arcs.push_back({memberAround(from), memberAround(to), to});
        }
        pending_.push_back(std::move(arcs));
        while (!pending_.empty()) {
            arcs = std::move(pending_.back());
            pending_.pop_back();
            split(arcs);
        }
    }

private:
    struct Arc {
        int from;
        int to;
        int target; ///< The node inside `to`.
    };

    void split(const std::vector<Arc>& arcs) {
        std::vector<int> members;
        const auto vertex = [&](int member) {
            if (vertexOf_[member] == none) {
                vertexOf_[member] = members.size();
                members.push_back(member);
            }
            return vertexOf_[member];
        };
        std::vector<Edge> edges;
        edges.reserve(arcs.size());
        for (const Arc& arc : arcs)
            edges.push_back({vertex(arc.from), vertex(arc.to)});
        const std::vector<int> component = strongComponents(members.size(), edges);
        std::vector<bool> entered(members.size());
        const Groups inside(members.size(), edges.size(), [&](int edge) {
            const auto [from, to] = edges[edge];
            return component[from] == component[to] ? component[to] : none;
        });
        for (const auto [from, to] : edges)
            if (component[from] != component[to])
                entered[to] = true;

        for (int cycle = 0; cycle < members.size(); ++cycle) {
            if (inside[cycle].empty())
                continue;
            const int closing = std::ranges::min(inside[cycle], {}, [&](int edge) {
                const Arc& arc = arcs[edge];
                return std::tuple(arc.to != arc.target, arc.target != 0, !entered[edges[edge].to],
                                  graph_.nodes[arc.target].identity);
            });
            enclose(arcs, inside[cycle], arcs[closing]);
        }
        for (const int member : members)
            vertexOf_[member] = none;
    }

    void enclose(const std::vector<Arc>& arcs, std::span<const int> cycle, const Arc& closing) {
        const int scope = nest_.scopes.size();
        nest_.scopes.push_back({.parent = holderOf(closing.to), .header = closing.target});
        std::vector<Arc> forward;
        for (const int arc : cycle) {
            holderOf(arcs[arc].to) = scope;
            if (arcs[arc].target != closing.target)
                forward.push_back(arcs[arc]);
        }
        pending_.push_back(std::move(forward));
    }

    int& holderOf(int member) {
        const int nodeCount = graph_.nodes.size();
        return member < nodeCount ? nest_.scopeOf[member] : nest_.scopes[member - nodeCount].parent;
    }

    const Graph& graph_;
    Nest& nest_;
    std::vector<int> vertexOf_;
    std::vector<std::vector<Arc>> pending_;
};

} // namespace

Nest buildNest(const Graph& graph) {
    Nest nest;
    nest.scopes.emplace_back();
    for (int box = 0; box < graph.boxes.size(); ++box) {
        const Box& cycle = graph.boxes[box];
        nest.scopes.push_back({.parent = cycle.parent + 1, .header = cycle.entries.front(), .box = box});
    }
    for (const Node& node : graph.nodes)
        nest.scopeOf.push_back(node.box + 1);
    CycleFinder(graph, nest).run(resolve(graph, nest));
    if (nest.scopes.size() > graph.boxes.size() + 1)
        resolve(graph, nest);
    return nest;
}

} // namespace lanescope::layout
