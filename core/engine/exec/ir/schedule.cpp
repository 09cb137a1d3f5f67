#include "core/engine/exec/ir/schedule.h"

#include "core/engine/llvm/releases.h"
#include "core/model/block_order.h"

#include <llvm/ADT/DepthFirstIterator.h>

namespace lanescope::exec::ir {

void schedule(Function& function, llvm::ArrayRef<const llvm::BasicBlock*> blocks, const BlockIndices& indexOf,
              const llvm::CycleInfo& cycles) {
    NestedGraph graph;
    llvm::DenseMap<const llvm::Cycle*, int> indexOfCycle;
    for (const llvm::Cycle* outermost : cycles.toplevel_cycles())
        for (const llvm::Cycle* cycle : llvm::depth_first(outermost)) {
            indexOfCycle[cycle] = static_cast<int>(graph.cycles.size());
            graph.cycles.push_back({releases::lookupOr(indexOfCycle, cycle->getParentCycle(), none),
                                    indexOf.lookup(cycle->getHeader()), static_cast<int>(cycle->getDepth())});
        }
    for (const auto [source, block] : llvm::zip(blocks, function.blocks)) {
        graph.cycleOf.push_back(releases::lookupOr(indexOfCycle, cycles.getCycle(source), none));
        auto& successors = graph.successors.emplace_back();
        for (int edge = block.firstEdge; edge < block.endEdge; ++edge)
            successors.push_back(function.edges[edge].to);
    }

    std::vector<int> positionOfBlock(blocks.size(), none);
    std::vector<int> positionOfCycle(graph.cycles.size(), none);
    for (const Turn& turn : turnsOf(graph)) {
        (turn.block != none ? positionOfBlock[turn.block] : positionOfCycle[turn.cycle]) =
            static_cast<int>(function.schedule.size());
        function.schedule.push_back(turn.block != none ? Function::Position{turn.block}
                                                       : Function::Position{.restart = turn.cycleStart});
    }
    // Lanes that go round again wait for the others at the end of the iteration.
    for (const auto [from, block] : llvm::enumerate(function.blocks))
        for (int index = block.firstEdge; index < block.endEdge; ++index) {
            auto& edge = function.edges[index];
            const int level = graph.commonCycle(static_cast<int>(from), edge.to);
            edge.position = level != none && graph.cycles[level].header == edge.to ? positionOfCycle[level]
                                                                                   : positionOfBlock[edge.to];
        }
}

} // namespace lanescope::exec::ir
