// Code that was not optimized branches on constants, such as the options of the device libraries.
#pragma once

#include "core/engine/exec/ir/executable.h"

#include <llvm/IR/BasicBlock.h>

namespace lanescope::exec::ir {

/// Clears `Edge::isPossible` where LLVM's constant folding shows that. `blocks` are the function's, in its
/// order.
void markImpossibleEdges(Function& function, llvm::ArrayRef<const llvm::BasicBlock*> blocks);

} // namespace lanescope::exec::ir
