#include "core/client/layout/components.h"

#include "core/client/layout/groups.h"

#include <algorithm>

namespace lanescope::layout {

// Tarjan's algorithm, with its own stack because graphs can be deeper than a worker thread's.
std::vector<int> strongComponents(int vertexCount, const std::vector<Edge>& edges) {
    const Groups outgoing(vertexCount, edges.size(), [&](int edge) { return edges[edge].from; });
    std::vector<int> component(vertexCount, none);
    std::vector<int> number(vertexCount, none);
    std::vector<int> lowest(vertexCount);
    std::vector<int> edgesDone(vertexCount);
    std::vector<int> path;
    std::vector<int> open;
    int visited = 0;
    const auto visit = [&](int vertex) {
        number[vertex] = lowest[vertex] = visited++;
        path.push_back(vertex);
        open.push_back(vertex);
    };
    for (int root = 0; root < vertexCount; ++root) {
        if (number[root] == none)
            visit(root);
        while (!path.empty()) {
            const int vertex = path.back();
            if (edgesDone[vertex] < outgoing[vertex].size()) {
                const int next = edges[outgoing[vertex][edgesDone[vertex]++]].to;
                if (number[next] == none)
                    visit(next);
                else if (component[next] == none)
                    lowest[vertex] = std::min(lowest[vertex], number[next]);
                continue;
            }
            path.pop_back();
            if (lowest[vertex] < number[vertex]) {
                lowest[path.back()] = std::min(lowest[path.back()], lowest[vertex]);
                continue;
            }
            for (; component[vertex] == none; open.pop_back())
                component[open.back()] = vertex;
        }
    }
    return component;
}

} // namespace lanescope::layout
