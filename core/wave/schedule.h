// The order of blocks that gives maximal convergence.
#pragma once

#include "core/wave/executable.h"

#include <llvm/IR/CycleInfo.h>

namespace lanescope::wave {

using BlockIndices = llvm::DenseMap<const llvm::BasicBlock*, int>;

/// Fills `Routine::schedule` and each `Edge::position`. `blocks` are the function's, in its order.
void schedule(Routine& routine, llvm::ArrayRef<const llvm::BasicBlock*> blocks, const BlockIndices& indexOf,
              const llvm::CycleInfo& cycles);

} // namespace lanescope::wave
