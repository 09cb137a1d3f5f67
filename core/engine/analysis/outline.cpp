#include "core/engine/analysis/outline.h"

#include "core/engine/analysis/classify.h"
#include "core/model/hash.h"

#include <llvm/IR/CFG.h>

namespace lanescope {
namespace {

/// The graph's hash is a sum, so that neither the order of blocks nor that of successors counts.
struct Outliner {
    void addBlock(BlockId id, Role role) {
        state.orderHash = hashOf(state.orderHash, id);
        state.graphHash += hashOf(id, none);
        ++state.tally.blocks;
        state.tally.flowBlocks += role == Role::Flow;
        state.tally.guardBlocks += role == Role::IrreducibleGuard || role == Role::LoopExitGuard;
    }

    void addEdge(BlockId from, BlockId to) {
        state.graphHash += hashOf(from, to, none);
        ++state.tally.edges;
    }

    void addInstruction(const Instruction& instruction) {
        Tally& tally = state.tally;
        ++tally.instructions;
        tally.phis += instruction.is(Instruction::Phi);
        tally.maskOps += instruction.maskOp != MaskOp::None;
        tally.uniformMarks += instruction.is(Instruction::AmdgpuUniform);
        tally.uniformMarks += instruction.is(Instruction::StructurizerUniform);
    }

    State state;
};

template <typename Classifier, typename Function>
State outlineOf(const Function& function, const Identities& identities) {
    const Classifier classifier(function);
    Outliner outliner{{.level = Classifier::level}};
    for (const auto& block : function) {
        const Identity& identity = identities.of(block);
        outliner.addBlock(identity.id, identity.role);
        for (const auto* successor : llvm::successors(&block))
            outliner.addEdge(identity.id, identities.of(*successor).id);
        for (const auto& each : instructionsOf(block))
            outliner.addInstruction(classifier.classify(each));
    }
    return outliner.state;
}

} // namespace

State outline(const llvm::Function& function, const Identities& identities) {
    return outlineOf<IrClassifier>(function, identities);
}

State outline(const llvm::MachineFunction& function, const Identities& identities) {
    return outlineOf<MirClassifier>(function, identities);
}

State outline(Level level, const std::vector<Block>& blocks) {
    Outliner outliner{{.level = level}};
    for (const Block& block : blocks) {
        outliner.addBlock(block.id, block.role);
        for (const Successor& successor : block.successors)
            outliner.addEdge(block.id, blocks[successor.block].id);
        for (const Instruction& instruction : block.instructions)
            outliner.addInstruction(instruction);
    }
    return outliner.state;
}

} // namespace lanescope
