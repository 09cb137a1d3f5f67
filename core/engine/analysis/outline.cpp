#include "core/engine/analysis/outline.h"

#include "core/engine/analysis/classify.h"
#include "core/engine/analysis/trail.h"
#include "core/model/hash.h"

#include <llvm/IR/CFG.h>

namespace lanescope {
namespace {

/// The graph's hash is a sum, so that neither the order of blocks nor that of successors counts.
struct Outliner {
    void addBlock(BlockId id, Role role) {
        state.orderHash = hashOf(state.orderHash, id);
        state.graphHash += hashOf(id, none);
        ++state.counts.blocks;
        state.counts.flowBlocks += role == Role::Flow;
        state.counts.guardBlocks += role == Role::IrreducibleGuard || role == Role::LoopExitGuard;
    }

    void addEdge(BlockId from, BlockId to) {
        state.graphHash += hashOf(from, to, none);
        ++state.counts.edges;
    }

    void addInstruction(const Instruction& instruction) {
        Counts& counts = state.counts;
        ++counts.instructions;
        counts.phis += instruction.is(Instruction::Phi);
        counts.maskOps += instruction.maskOp != MaskOp::None;
        counts.uniformMarks += instruction.is(Instruction::AmdgpuUniform);
        counts.uniformMarks += instruction.is(Instruction::StructurizerUniform);
    }

    State state;
};

template <typename Classifier, typename Function>
State outlineOf(const Function& function, const Identities& identities) {
    const Classifier classifier(function);
    Outliner outliner{{.level = Classifier::level}};
    Trail& trail = Trail::start();
    for (const auto& block : function) {
        trail.pass(block);
        const Identity& identity = identities.of(block);
        outliner.addBlock(identity.id, identity.role);
        for (const auto* successor : llvm::successors(&block))
            outliner.addEdge(identity.id, identities.of(*successor).id);
        for (const auto& each : instructionsOf(block)) {
            trail.pass(each);
            outliner.addInstruction(classifier.classify(each));
        }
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
