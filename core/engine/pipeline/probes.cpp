#include "core/engine/pipeline/probes.h"

#include <llvm/Analysis/CallGraph.h>
#include <llvm/Analysis/CallGraphSCCPass.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/LoopPass.h>
#include <llvm/Analysis/RegionInfo.h>
#include <llvm/Analysis/RegionPass.h>

namespace lanescope {
namespace {

char probeId = 0;

template <typename Base>
struct Probe : Base {
    explicit Probe(ProbeCallback call) : Base(probeId), callback(std::move(call)) {}
    llvm::StringRef getPassName() const override { return "Lanescope probe"; }
    void getAnalysisUsage(llvm::AnalysisUsage& usage) const override { usage.setPreservesAll(); }

    bool report(llvm::Function* function) const {
        callback(function);
        return false;
    }

    ProbeCallback callback;
};

struct ModuleProbe : Probe<llvm::ModulePass> {
    using Probe::Probe;
    bool runOnModule(llvm::Module&) override { return report(nullptr); }
};

struct CallGraphProbe : Probe<llvm::CallGraphSCCPass> {
    using Probe::Probe;
    bool runOnSCC(llvm::CallGraphSCC& component) override {
        for (const llvm::CallGraphNode* node : component)
            if (llvm::Function* function = node->getFunction(); function && !function->isDeclaration())
                report(function);
        return false;
    }
};

struct FunctionProbe : Probe<llvm::FunctionPass> {
    using Probe::Probe;
    bool runOnFunction(llvm::Function& function) override { return report(&function); }
};

struct LoopProbe : Probe<llvm::LoopPass> {
    using Probe::Probe;
    bool runOnLoop(llvm::Loop* loop, llvm::LPPassManager&) override {
        return report(loop->getHeader()->getParent());
    }
};

struct RegionProbe : Probe<llvm::RegionPass> {
    using Probe::Probe;
    bool runOnRegion(llvm::Region* region, llvm::RGPassManager&) override {
        return report(region->getEntry()->getParent());
    }
};

} // namespace

llvm::Pass* createProbe(const llvm::PMDataManager& manager, ProbeCallback callback) {
    switch (manager.getPassManagerType()) {
    case llvm::PMT_CallGraphPassManager: return new CallGraphProbe(std::move(callback));
    case llvm::PMT_FunctionPassManager: return new FunctionProbe(std::move(callback));
    case llvm::PMT_LoopPassManager: return new LoopProbe(std::move(callback));
    case llvm::PMT_RegionPassManager: return new RegionProbe(std::move(callback));
    default: return new ModuleProbe(std::move(callback));
    }
}

} // namespace lanescope
