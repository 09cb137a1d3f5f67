// Graphs to lay out: written down, or random from a seed.
#pragma once

#include "core/client/layout/layout.h"

namespace lanescope::layout {

/// Blocks of 100 by 28, each with its index as identity, and no boxes.
Graph plainGraph(int nodeCount, std::vector<Edge> edges);

/// Adds the cycle nest as LLVM defines it: each strongly connected part of the reachable graph is a box,
/// headed by the block that a depth-first search finds first, and so on within it once the header is taken
/// out.
Graph withCycleNest(Graph graph);

enum class Shape : std::uint8_t {
    Structurized, ///< Nested bypasses and loops that leave only at their latch, as the structurizer makes
                  ///< them.
    Structured,   ///< As source code gives it: if, else, switch, loops, break, continue and return.
    Acyclic,      ///< Edges to any later block.
    Arbitrary,    ///< Edges to any block: deep irreducible nests, self-loops and unreachable blocks.
};

/// With its cycle nest, and blocks and labels of many sizes. A seed gives the same graph on every platform.
Graph randomGraph(Shape shape, int nodeCount, std::uint32_t seed);

/// The same graph with its nodes, apart from the entry, and its edges in another order.
Graph shuffled(const Graph& graph, std::uint32_t seed);

} // namespace lanescope::layout
