#include "core/engine/exec/machine/subtarget.h"

#include "core/engine/llvm/features.h"

#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/Target/TargetMachine.h>

namespace lanescope::exec::machine {

Subtarget Subtarget::of(const llvm::Function& function, const llvm::TargetMachine& machine) {
    if (!machine.getTargetTriple().isAMDGCN())
        return {};
    const llvm::TargetSubtargetInfo& subtarget = *machine.getSubtargetImpl(function);
    const auto has = [&](const llvm::Twine& name) { return hasFeature(subtarget, name.str()); };
    int generation = 7;
    while (generation < 12 && has("gfx" + llvm::Twine(generation + 1) + "-insts"))
        ++generation;
    return {.generation = has("gfx1250-insts") ? 13 : generation,
            .waveSize = has("wavefrontsize32") ? 32 : 64,
            .isGfx942 = has("gfx940-insts") && !has("gfx950-insts"),
            .packsWorkItemIds = has("packed-tid"),
            .hasFlatScratch =
                has("architected-flat-scratch") || (generation > 8 && has("enable-flat-scratch")),
            .opcodes = machine.getMCInstrInfo(),
            .registers = subtarget.getRegisterInfo()};
}

} // namespace lanescope::exec::machine
