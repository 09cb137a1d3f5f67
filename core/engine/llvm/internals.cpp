#include "core/engine/llvm/internals.h"

#include <llvm/ADT/GenericUniformityImpl.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/CodeGen/MachineUniformityAnalysis.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>

namespace lanescope::internals {

template <typename Context>
bool Uniformity<Context>::isAssumedDivergent(const Info& info, const Cycle& cycle) {
    return llvm::is_contained(info.DA->AssumedDivergent, &cycle);
}

template <typename Context>
bool Uniformity<Context>::hasDivergentExit(const Info& info, const Cycle& cycle) {
    return info.DA->DivergentExitCycles.contains(&cycle);
}

template <typename Context>
auto Uniformity<Context>::joinsOf(const Info& info, const Block& branch) -> Joins {
    // The analysis has already asked this of every divergent branch, so the answer is cached.
    const auto& descriptor = info.DA->SDA.getJoinBlocks(&branch);
    return {descriptor.JoinDivBlocks, descriptor.CycleDivBlocks};
}

template struct Uniformity<llvm::SSAContext>;
template struct Uniformity<llvm::MachineSSAContext>;

llvm::SmallVectorImpl<llvm::Pass*>& scheduledPasses(llvm::PMDataManager& manager) {
    return manager.PassVector;
}

llvm::PMDataManager& outermostManager(llvm::Pass& anyPass) {
    return *anyPass.getResolver()->getPMDataManager().getTopLevelManager()->PassManagers.front();
}

} // namespace lanescope::internals
