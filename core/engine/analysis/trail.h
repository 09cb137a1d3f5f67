// A walk through a large function mostly waits for memory. As most passes change little, the addresses of the
// last walk tell what this one is about to need.
#pragma once

#include <llvm/CodeGen/MachineBasicBlock.h>
#include <llvm/IR/BasicBlock.h>

namespace lanescope {

class Trail {
public:
    /// Starts a walk, which passes each block and then its instructions. A thread has one at a time.
    static Trail& start() {
        thread_local Trail trail;
        trail.position_ = 0;
        return trail;
    }

    void pass(const llvm::BasicBlock& block) { pass(&block); }
    void pass(const llvm::Instruction& instruction) {
        pass(&instruction);
        pass(instruction.op_begin());
    }
    void pass(const llvm::MachineBasicBlock& block) {
        pass(&block);
        pass(reinterpret_cast<const char*>(&block) + fetched);
        pass(std::to_address(block.livein_begin_dbg()));
    }
    void pass(const llvm::MachineInstr& instruction) {
        pass(&instruction);
        pass(instruction.operands_begin());
    }
    void pass(const void* address) {
        if (position_ + lead >= addresses_.size())
            addresses_.resize(2 * (position_ + lead));
        // What stood there may be gone, which does no harm to a prefetch.
        if (const char* ahead = addresses_[position_ + lead]) {
            __builtin_prefetch(ahead);
            __builtin_prefetch(ahead + fetched / 2);
        }
        addresses_[position_++] = static_cast<const char*>(address);
    }

private:
    static constexpr std::size_t lead = 32;
    static constexpr std::size_t fetched = 128; ///< Two lines of the cache.

    std::vector<const char*> addresses_;
    std::size_t position_ = 0;
};

} // namespace lanescope
