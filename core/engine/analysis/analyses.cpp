#include "core/engine/analysis/analyses.h"

#include <llvm/Analysis/DominanceFrontier.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/RegionInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/PassInstrumentation.h>

namespace lanescope {
namespace {

template <typename... Analyses>
void registerAnalyses(llvm::FunctionAnalysisManager& manager) {
    (manager.registerPass([] { return Analyses(); }), ...);
}

} // namespace

std::unique_ptr<llvm::FunctionAnalysisManager> analysesFor(const llvm::TargetMachine& machine) {
    auto analyses = std::make_unique<llvm::FunctionAnalysisManager>();
    analyses->registerPass([&] { return machine.getTargetIRAnalysis(); });
    registerAnalyses<llvm::PassInstrumentationAnalysis, llvm::DominatorTreeAnalysis,
                     llvm::PostDominatorTreeAnalysis, llvm::DominanceFrontierAnalysis,
                     llvm::RegionInfoAnalysis, llvm::CycleAnalysis, llvm::UniformityInfoAnalysis>(*analyses);
    return analyses;
}

} // namespace lanescope
