// What the meaning of machine code depends on, besides its text.
#pragma once

#include "core/engine/exec/scalar.h"

namespace llvm {
class Function;
class MCInstrInfo;
class TargetMachine;
class TargetRegisterInfo;
} // namespace llvm

namespace lanescope::exec::machine {

struct Subtarget {
    static Subtarget of(const llvm::Function& function, const llvm::TargetMachine& machine);

    bool isSupported() const { return generation >= 8 && generation <= 12; }
    int maskDwords() const { return waveSize / 32; }
    /// With buffer instructions, the stack pointer counts the bytes of all lanes together.
    int stackScale() const { return hasFlatScratch ? 1 : waveSize; }

    int generation = 0; ///< 9 for gfx90a.
    int waveSize = maxLanes;
    bool isGfx942 = false;
    bool packsWorkItemIds = false;
    bool hasFlatScratch = false;
    const llvm::MCInstrInfo* opcodes = nullptr;
    const llvm::TargetRegisterInfo* registers = nullptr;
};

} // namespace lanescope::exec::machine
