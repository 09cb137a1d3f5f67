// What machine code takes of registers and memory on its way to the assembly, by LLVM's own liveness.
#pragma once

#include "core/model/resources.h"
#include "core/model/snapshot.h"

#include <llvm/CodeGen/MachineFunction.h>

namespace lanescope {

/// Follows one function from step to step.
class RegisterUsage {
public:
    /// The function is left as it was.
    Resources measure(llvm::MachineFunction& function);
    /// Of the function last measured, by block and instruction. Empty while some register has no bank yet, or
    /// some block cannot be reached.
    const std::vector<std::vector<LiveRegisters>>& live() const { return live_; }

private:
    std::vector<std::vector<LiveRegisters>> live_;
    // Spills soon turn into plain instructions, so the most that any step has shown is kept.
    int sgprSpills_ = 0;
    int vgprSpills_ = 0;
};

} // namespace lanescope
