#pragma once

#include "core/engine/exec/signature.h"

#include <llvm/IR/Function.h>
#include <llvm/Target/TargetMachine.h>

namespace lanescope::exec::ir {

Signature readSignature(const llvm::Function& function, const llvm::TargetMachine& machine);

} // namespace lanescope::exec::ir
