#include "core/engine/analysis/identities.h"

#include "core/engine/llvm/releases.h"

#include <llvm/ADT/StringSwitch.h>

namespace lanescope {
Role roleOfBlockMadeBy(llvm::StringRef pass) {
    return llvm::StringSwitch<Role>(pass)
        .Case("", Role::Original)
        .Case("structurizecfg", Role::Flow)
        .Case("fix-irreducible", Role::IrreducibleGuard)
        .Case("unify-loop-exits", Role::LoopExitGuard)
        .Case("amdgpu-unify-divergent-exit-nodes", Role::UnifiedExit)
        .Case("mergereturn", Role::UnifiedExit)
        .Default(Role::Added);
}

Identity Identities::create(llvm::StringRef pass) {
    const auto id = static_cast<BlockId>(nextId_++);
    return {id, id, roleOfBlockMadeBy(pass), pass};
}

void Identities::update(const llvm::Function& function, llvm::StringRef pass) {
    for (const llvm::BasicBlock& block : function)
        if (!irBlocks_.count(&block))
            irBlocks_[&block] = create(pass);
    machineBlocks_.clear();
}

void Identities::update(const llvm::MachineFunction& function, llvm::StringRef pass) {
    const bool justSelected = machineBlocks_.empty();
    const std::optional<unsigned> epoch = releases::numberingEpochOf(function);
    const bool renumbered = epoch != numberingEpoch_;
    numberingEpoch_ = epoch.value_or(0);
    llvm::DenseMap<const llvm::MachineBasicBlock*, MachineBlock> current(function.size());
    llvm::SmallPtrSet<const llvm::BasicBlock*, 32> inherited;
    for (const llvm::MachineBasicBlock& block : function) {
        const llvm::BasicBlock* irBlock = block.getBasicBlock();
        // Machine blocks have no value handles, and a new one often gets a deleted one's address.
        const auto known = machineBlocks_.find(&block);
        const bool survived =
            known != machineBlocks_.end() &&
            (renumbered ? known->second.irBlock == irBlock : known->second.number == block.getNumber());
        const auto source = irBlocks_.find(irBlock);
        Identity identity;
        if (survived) {
            identity = known->second.identity;
        } else if (justSelected && source != irBlocks_.end() && inherited.insert(irBlock).second) {
            identity = source->second;
        } else {
            identity = create(pass);
            if (source != irBlocks_.end())
                identity.origin = source->second.id;
        }
        current[&block] = {identity, irBlock, block.getNumber()};
    }
    machineBlocks_ = std::move(current);
}

} // namespace lanescope
