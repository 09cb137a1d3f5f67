// The order of blocks that gives maximal convergence.
#pragma once

#include "core/engine/exec/ir/executable.h"

#include <llvm/IR/CycleInfo.h>

namespace lanescope::exec::ir {

using BlockIndices = llvm::DenseMap<const llvm::BasicBlock*, int>;

/// Fills `Function::schedule` and each `Edge::position`. `blocks` are the function's, in its order.
void schedule(Function& function, llvm::ArrayRef<const llvm::BasicBlock*> blocks, const BlockIndices& indexOf,
              const llvm::CycleInfo& cycles);

} // namespace lanescope::exec::ir
