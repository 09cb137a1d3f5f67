// Scopes are drawn from the innermost outward, and each is then a rigid unit of its parent. Within one:
//
//   body     its blocks and child scopes, and the links between them, without back edges
//   rows     every link leads downward
//   columns  the heaviest paths become chains, and other links that skip rows get rails; both are straight
//   regions  the columns get one left-to-right order (see natural_order, ordering_problem, sifting and dot)
//   rails    neighbouring rails to one target merge
//   axes     columns get their x
//   ports    segments get their ends
//   band  segments get their horizontal tracks, which gives the rows their y
//
//        [A]              A, B, D and E are one chain, and C is another.
//         |  `---.        The link from C to E skips a row, so it has a rail.
//        [B]    [C]       Edges bend only in the bands between rows, and so never meet a unit.
//         |      |
//        [D]     |        A rail is one object however many rows it passes. That keeps the work near-linear
//         |.-----'        where the long bypass edges of structurized code would make dot's explode.
//        [E]
#include "core/client/layout/layout.h"

#include "core/client/layout/drawing.h"

#include <ranges>

namespace lanescope::layout {

Geometry layOut(const Graph& graph) {
    if (graph.nodes.empty())
        return {};
    const Nest nest = buildNest(graph);
    Sheet sheet;
    sheet.nodes.resize(graph.nodes.size());
    sheet.scopes.resize(nest.scopes.size());
    sheet.labels.resize(nest.scopes.size());
    sheet.outlines.resize(nest.scopes.size());
    sheet.turns.resize(graph.edges.size());

    BodyBuilder bodies(graph, nest);
    for (const int scope : std::views::reverse(nest.topDown)) {
        const int box = nest.scopes[scope].box;
        const Size label = box == noBox ? Size{} : graph.boxes[box].label;
        drawScope(graph, scope, bodies.build(scope, sheet.outlines), label, sheet);
    }
    return assemble(graph, nest, std::move(sheet));
}

} // namespace lanescope::layout
