// Knows each block of one function from step to step, and which pass made it. Names will not do for
// that: blocks may have none, passes rename them, and a user's block may be called "Flow".
#pragma once

#include "core/model/snapshot.h"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/BasicBlock.h>
#include <llvm/IR/ValueMap.h>

namespace lanescope {

struct Identity {
    BlockId id{};
    BlockId origin{};
    Role role = Role::Original;
    llvm::StringRef madeBy;
};

Role roleOfBlockMadeBy(llvm::StringRef pass);

class Identities {
public:
    /// Credits blocks not seen before to `pass`, which is empty for the input and outlives this object.
    void update(const llvm::Function& function, llvm::StringRef pass);
    void update(const llvm::MachineFunction& function, llvm::StringRef pass);

    const Identity& of(const llvm::BasicBlock& block) const { return irBlocks_.find(&block)->second; }
    const Identity& of(const llvm::MachineBasicBlock& block) const {
        return machineBlocks_.find(&block)->second.identity;
    }

private:
    /// Forgets a deleted block, whose address may be used again, and does not follow a replacement.
    struct ByBlock : llvm::ValueMapConfig<const llvm::BasicBlock*> {
        enum : std::uint8_t { FollowRAUW = false };
    };
    struct MachineBlock {
        Identity identity;
        const llvm::BasicBlock* irBlock;
        int number;
    };
    Identity create(llvm::StringRef pass);

    llvm::ValueMap<const llvm::BasicBlock*, Identity, ByBlock> irBlocks_;
    llvm::DenseMap<const llvm::MachineBasicBlock*, MachineBlock> machineBlocks_;
    unsigned numberingEpoch_ = 0;
    std::uint32_t nextId_ = 0;
};

} // namespace lanescope
