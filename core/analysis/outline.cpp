#include "core/analysis/outline.h"

#include "core/analysis/classify.h"
#include "core/model/hash.h"

#include <llvm/IR/CFG.h>

namespace lanescope {
namespace {

template <typename Classifier, typename Function>
State outlineOf(const Function& function, const Identities& identities) {
    const Classifier classifier(function);
    State state{.level = Classifier::level};
    Tally& tally = state.tally;
    Hash order;
    for (const auto& block : function) {
        const Identity& identity = identities.of(block);
        order.add(identity.id);
        // Sums, so that neither the order of blocks nor that of successors counts.
        state.graphHash += hashOf(identity.id, none);
        for (const auto* successor : llvm::successors(&block)) {
            state.graphHash += hashOf(identity.id, identities.of(*successor).id, none);
            ++tally.edges;
        }
        ++tally.blocks;
        tally.flowBlocks += identity.role == Role::Flow;
        tally.guardBlocks += identity.role == Role::IrreducibleGuard || identity.role == Role::LoopExitGuard;
        for (const auto& each : instructionsOf(block)) {
            const Instruction instruction = classifier.classify(each);
            ++tally.instructions;
            tally.phis += instruction.is(Instruction::Phi);
            tally.maskOps += instruction.maskOp != MaskOp::None;
            tally.uniformMarks += instruction.is(Instruction::AmdgpuUniform);
            tally.uniformMarks += instruction.is(Instruction::StructurizerUniform);
        }
    }
    state.orderHash = order.value();
    return state;
}

} // namespace

State outline(const llvm::Function& function, const Identities& identities) {
    return outlineOf<IrClassifier>(function, identities);
}

State outline(const llvm::MachineFunction& function, const Identities& identities) {
    return outlineOf<MirClassifier>(function, identities);
}

} // namespace lanescope
