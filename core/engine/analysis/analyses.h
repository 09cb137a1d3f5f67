// LLVM's analyses of an IR function, apart from those of any pipeline: nothing stale in a pipeline's is
// believed, and nothing in it is disturbed.
#pragma once

#include <llvm/Analysis/CycleAnalysis.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/Target/TargetMachine.h>

namespace lanescope {

/// Gives dominators, regions, cycles and uniformity.
std::unique_ptr<llvm::FunctionAnalysisManager> analysesFor(const llvm::TargetMachine& machine);

} // namespace lanescope
