// Makes a machine pass from its name, as either of LLVM's pass managers spells it.
#pragma once

#include <llvm/Pass.h>
#include <llvm/Support/Error.h>
#include <llvm/Target/TargetMachine.h>

namespace lanescope {

/// Gives null for what runs nothing of its own, such as `require<...>`.
llvm::Expected<llvm::Pass*> createMachinePass(llvm::StringRef typed, llvm::TargetMachine& machine);

} // namespace lanescope
