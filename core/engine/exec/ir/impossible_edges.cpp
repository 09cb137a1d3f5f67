#include "core/engine/exec/ir/impossible_edges.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Constants.h>

namespace lanescope::exec::ir {
namespace {

llvm::Constant* fold(llvm::Value& value, int depth) {
    auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value);
    if (!instruction)
        return llvm::dyn_cast<llvm::Constant>(&value);
    if (depth == 0 || llvm::isa<llvm::PHINode, llvm::CallBase, llvm::AllocaInst>(value))
        return nullptr;
    llvm::SmallVector<llvm::Constant*, 3> operands;
    for (llvm::Value* operand : instruction->operand_values())
        if (!operands.emplace_back(fold(*operand, depth - 1)))
            return nullptr;
    return llvm::ConstantFoldInstOperands(instruction, operands, instruction->getDataLayout());
}

} // namespace

void markImpossibleEdges(Function& function, llvm::ArrayRef<const llvm::BasicBlock*> blocks) {
    constexpr int maxFoldingDepth = 5;
    for (Edge& edge : function.edges)
        edge.isPossible = false;
    std::vector<bool> isReached(blocks.size());
    for (std::vector<int> pending{0}; !pending.empty();) {
        const BasicBlock& block = function.blocks[pending.back()];
        const llvm::Instruction& terminator = *blocks[pending.back()]->getTerminator();
        pending.pop_back();
        const bool decides =
            block.exit == BasicBlock::Exit::Branch || llvm::isa<llvm::SwitchInst>(terminator);
        const auto* condition = llvm::dyn_cast_or_null<llvm::ConstantInt>(
            decides ? fold(*terminator.getOperand(0), maxFoldingDepth) : nullptr);
        for (int index = block.firstEdge; index < block.endEdge; ++index) {
            Edge& edge = function.edges[index];
            edge.isPossible = !condition || block.edgeFor(condition->getLimitedValue()) == index;
            if (edge.isPossible && !isReached[edge.to]) {
                isReached[edge.to] = true;
                pending.push_back(edge.to);
            }
        }
    }
}

} // namespace lanescope::exec::ir
