// A tree that grows by leaves and finds ancestors in logarithmic time.
#pragma once

#include <vector>

namespace lanescope::layout {

/// Each vertex keeps one skew-binary jump pointer beside its parent, so that queries skip most levels.
class Tree {
public:
    Tree(int size, int root) : vertices_(size, {root, root, 0}) {}

    void attach(int leaf, int parent) {
        const Vertex above = vertices_[parent];
        const Vertex jumped = vertices_[above.jump];
        const bool equalJumps = above.depth - jumped.depth == jumped.depth - depth(jumped.jump);
        vertices_[leaf] = {parent, equalJumps ? jumped.jump : parent, above.depth + 1};
    }

    int parent(int vertex) const { return vertices_[vertex].parent; }
    int depth(int vertex) const { return vertices_[vertex].depth; }

    /// The vertex itself if it lies no deeper than `level`.
    int ancestorAt(int vertex, int level) const {
        while (depth(vertex) > level)
            vertex = depth(vertices_[vertex].jump) >= level ? vertices_[vertex].jump : parent(vertex);
        return vertex;
    }

    int commonAncestor(int a, int b) const {
        a = ancestorAt(a, depth(b));
        b = ancestorAt(b, depth(a));
        while (a != b) {
            const bool apart = vertices_[a].jump != vertices_[b].jump;
            a = apart ? vertices_[a].jump : parent(a);
            b = apart ? vertices_[b].jump : parent(b);
        }
        return a;
    }

private:
    struct Vertex {
        int parent;
        int jump;
        int depth;
    };
    std::vector<Vertex> vertices_;
};

} // namespace lanescope::layout
