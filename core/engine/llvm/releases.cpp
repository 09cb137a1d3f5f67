#include "core/engine/llvm/releases.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Target/TargetMachine.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Analysis/RuntimeLibcallInfo.h>
#endif

namespace lanescope::releases {

#if LLVM_VERSION_MAJOR >= 22
std::string dataLayoutOf(const llvm::Triple& triple) {
    return triple.computeDataLayout();
}

void addLibraryInfo(llvm::legacy::PassManagerBase& passes, const llvm::Module& module,
                    const llvm::TargetOptions& options) {
    passes.add(new llvm::TargetLibraryInfoWrapperPass(
        llvm::TargetLibraryInfoImpl(tripleOf(module), options.VecLib)));
    passes.add(new llvm::RuntimeLibraryInfoWrapper(tripleOf(module), options.ExceptionModel,
                                                   options.FloatABIType, options.EABIVersion,
                                                   options.MCOptions.ABIName, options.VecLib));
}

bool isSourceOfDivergence(const llvm::TargetTransformInfo& target, const llvm::Value& value) {
    return target.getInstructionUniformity(&value) == llvm::InstructionUniformity::NeverUniform;
}
#else
std::string dataLayoutOf(const llvm::Triple& triple) {
    std::string error;
    const std::unique_ptr<llvm::TargetMachine> machine(
        llvm::TargetRegistry::lookupTarget(asArgument(triple), error)
            ->createTargetMachine(asArgument(triple), "", "", {}, {}));
    return machine->createDataLayout().getStringRepresentation();
}

void addLibraryInfo(llvm::legacy::PassManagerBase& passes, const llvm::Module& module,
                    const llvm::TargetOptions&) {
    passes.add(new llvm::TargetLibraryInfoWrapperPass(tripleOf(module)));
}

bool isSourceOfDivergence(const llvm::TargetTransformInfo& target, const llvm::Value& value) {
    return target.isSourceOfDivergence(&value);
}
#endif

#if LLVM_VERSION_MAJOR >= 21
bool isDeadOnReturn(const llvm::Argument& argument) {
    return argument.hasAttribute(llvm::Attribute::DeadOnReturn);
}
#else
bool isDeadOnReturn(const llvm::Argument&) {
    return false;
}
#endif

#if LLVM_VERSION_MAJOR >= 22
const llvm::MDNode* noAliasAddressSpacesIn(const llvm::AAMDNodes& nodes) {
    return nodes.NoAliasAddrSpace;
}
#else
const llvm::MDNode* noAliasAddressSpacesIn(const llvm::AAMDNodes&) {
    return nullptr;
}
#endif

#if LLVM_VERSION_MAJOR >= 20
void finishLikeLlc(llvm::TargetOptions& options) {
    options.VerifyArgABICompliance = false;
}

llvm::Intrinsic::ID intrinsicNamed(llvm::StringRef name) {
    return llvm::Intrinsic::lookupIntrinsicID(name);
}

bool hasNan(const llvm::fltSemantics& semantics) {
    return llvm::APFloat::semanticsHasNaN(semantics);
}

std::optional<unsigned> numberingEpochOf(const llvm::MachineFunction& function) {
    return function.getBlockNumberEpoch();
}
#else
void finishLikeLlc(llvm::TargetOptions&) {}

llvm::Intrinsic::ID intrinsicNamed(llvm::StringRef name) {
    return llvm::Function::lookupIntrinsicID(name);
}

bool hasNan(const llvm::fltSemantics& semantics) {
    return llvm::APFloat::hasNanOrInf(semantics);
}

std::optional<unsigned> numberingEpochOf(const llvm::MachineFunction&) {
    return std::nullopt;
}
#endif

void upgradeIntrinsics([[maybe_unused]] llvm::Module& module) {
#if LLVM_VERSION_MAJOR >= 22
    constexpr unsigned records = 2; // which had 32 bits
    for (llvm::Function& old : llvm::make_early_inc_range(module)) {
        if (old.getIntrinsicID() != llvm::Intrinsic::amdgcn_make_buffer_rsrc || old.arg_size() != 4 ||
            !old.getArg(records)->getType()->isIntegerTy(32) || old.hasAddressTaken())
            continue;
        old.setName("");
        llvm::Function* current =
            llvm::Intrinsic::getOrInsertDeclaration(&module, llvm::Intrinsic::amdgcn_make_buffer_rsrc,
                                                    {old.getReturnType(), old.getArg(0)->getType()});
        for (llvm::User* user : llvm::make_early_inc_range(old.users())) {
            auto& call = llvm::cast<llvm::CallBase>(*user);
            llvm::IRBuilder<> builder(&call);
            call.setArgOperand(records,
                               builder.CreateZExt(call.getArgOperand(records), builder.getInt64Ty()));
            call.removeParamAttr(records, llvm::Attribute::Range);
            call.setCalledFunction(current);
        }
        old.eraseFromParent();
    }
#endif
}

} // namespace lanescope::releases
