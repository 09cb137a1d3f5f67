#include "core/engine/input/needed_processor.h"

#include "core/engine/input/child_process.h"
#include "core/engine/input/target.h"
#include "core/engine/llvm/features.h"
#include "core/engine/llvm/releases.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SourceMgr.h>

namespace lanescope {
namespace {

using llvm::StringRef;

/// A function that makes this call and no other, with its constants as they are.
void addProbe(const llvm::CallBase& call, llvm::Module& probes) {
    llvm::IRBuilder<> builder(probes.getContext());
    const llvm::Function& callee = *call.getCalledFunction();
    auto* probe =
        llvm::Function::Create(callee.getFunctionType(), llvm::GlobalValue::ExternalLinkage, "probe", probes);
    builder.SetInsertPoint(llvm::BasicBlock::Create(probes.getContext(), "", probe));
    std::vector<llvm::Value*> arguments;
    for (const auto [given, own] : llvm::zip(call.args(), probe->args()))
        arguments.push_back(llvm::isa<llvm::ConstantData>(given.get()) ? given.get() : &own);
    llvm::Value* result =
        builder.CreateCall(probes.getOrInsertFunction(callee.getName(), callee.getFunctionType()), arguments);
    builder.CreateRet(result->getType()->isVoidTy() ? nullptr : result);
}

std::string probesFor(llvm::ArrayRef<const llvm::CallBase*> calls) {
    llvm::Module probes("probes", calls.front()->getContext());
    for (const llvm::CallBase* call : calls)
        addProbe(*call, probes);
    std::string text;
    llvm::raw_string_ostream(text) << probes;
    return text;
}

} // namespace

std::string processorWithFeatures(StringRef features) {
    const llvm::Triple triple("amdgcn-amd-amdhsa");
    std::string error;
    const llvm::Target& target = *llvm::TargetRegistry::lookupTarget(releases::asArgument(triple), error);
    for (const char* processor : usualProcessors) {
        const std::unique_ptr<llvm::MCSubtargetInfo> subtarget(
            target.createMCSubtargetInfo(releases::asMcArgument(triple), processor, ""));
        if (llvm::all_of(llvm::split(features, ','), [&](StringRef needed) {
                return llvm::any_of(llvm::split(needed, '|'),
                                    [&](StringRef name) { return hasFeature(*subtarget, name.trim("() ")); });
            }))
            return processor;
    }
    return {};
}

std::string adviceOnIntrinsics(StringRef ir, const std::string& triple, const std::string& processor) {
    llvm::LLVMContext context;
    llvm::SMDiagnostic diagnostic;
    const auto module = llvm::parseIR({ir, "input"}, diagnostic, context);
    if (!module)
        return {};
    releases::upgradeIntrinsics(*module);
    const auto compiles = [&](const std::string& probes, const std::string& name) {
        return runChild({LANESCOPE_LLVM_TOOLS "/llc", "-mtriple=" + triple, "-mcpu=" + name, "-filetype=obj"},
                        probes)
            .succeeded();
    };
    // One that compiles for no processor is a fault of LLVM's, or needs more around it.
    std::vector<const llvm::CallBase*> lacking;
    for (const llvm::Function& function : *module)
        if (const auto* call =
                function.use_empty() ? nullptr : llvm::dyn_cast<llvm::CallBase>(function.user_back());
            call && call->getCalledFunction() == &function && function.isTargetIntrinsic())
            if (const std::string probe = probesFor(call);
                !compiles(probe, processor) &&
                llvm::any_of(usualProcessors, [&](const char* other) { return compiles(probe, other); }))
                lacking.push_back(call);
    for (const char* other : usualProcessors)
        if (!lacking.empty() && compiles(probesFor(lacking), other))
            return (lacking.front()->getCalledFunction()->getName() + " needs another processor than " +
                    processor + ", which is the default\nGive one that has it, such as --mcpu " + other + ".")
                .str();
    return {};
}

} // namespace lanescope
