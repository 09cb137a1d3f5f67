#include "core/engine/input/isolation.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/AMDGPUAddrSpace.h>

namespace lanescope {
namespace {

llvm::SetVector<llvm::Constant*> reachedFrom(llvm::ArrayRef<llvm::Function*> functions) {
    llvm::SetVector<llvm::Constant*> reached(functions.begin(), functions.end());
    const auto reachOperands = [&](llvm::User& user) {
        for (llvm::Value* operand : user.operands())
            if (auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(operand))
                reached.insert(constant);
    };
    for (std::size_t next = 0; next < reached.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        reachOperands(*reached[next]);
        if (auto* function = llvm::dyn_cast<llvm::Function>(reached[next]))
            llvm::for_each(llvm::instructions(*function), reachOperands);
    }
    return reached;
}

} // namespace

bool compilesAlike(llvm::Function& function) {
    // Local memory is laid out, and printf's strings are numbered, for the whole module at once.
    const auto involvesOthers = [](const llvm::Constant* constant) {
        if (const auto* callee = llvm::dyn_cast<llvm::Function>(constant))
            return callee->getName() == "printf" ||
                   llvm::any_of(llvm::instructions(*callee), [](const llvm::Instruction& each) {
                       return llvm::isa<llvm::CallBase>(each) &&
                              llvm::cast<llvm::CallBase>(each).isIndirectCall();
                   });
        const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(constant);
        return variable && variable->getAddressSpace() == llvm::AMDGPUAS::LOCAL_ADDRESS;
    };
    return function.use_empty() && !function.isDiscardableIfUnused() &&
           llvm::none_of(reachedFrom(&function), involvesOthers);
}

void isolate(llvm::ArrayRef<llvm::Function*> kept) {
    const llvm::SetVector<llvm::Constant*> reached = reachedFrom(kept);
    llvm::Module& module = *kept.front()->getParent();
    const auto isNeeded = [&](llvm::Function& function) {
        // An alias has to point at a definition.
        return reached.contains(&function) ||
               llvm::any_of(function.users(), llvm::IsaPred<llvm::GlobalAlias>);
    };
    for (llvm::Function& function : module)
        if (!isNeeded(function) && !function.isDeclaration()) {
            function.deleteBody();
            function.setComdat(nullptr);
        }
    for (llvm::Function& function : llvm::make_early_inc_range(module))
        if (!isNeeded(function) && function.use_empty())
            function.eraseFromParent();
    // Without its callers, a local function would be deleted as dead.
    for (llvm::Function* function : kept)
        if (function->isDiscardableIfUnused())
            function->setLinkage(llvm::GlobalValue::ExternalLinkage);
}

void leaveOutMachineFunctions(llvm::Module& module, llvm::MachineModuleInfo& machineModule,
                              llvm::ArrayRef<llvm::Function*> kept) {
    const llvm::SmallPtrSet<llvm::Function*, 8> wanted(kept.begin(), kept.end());
    for (llvm::Function& function : module)
        if (!function.isDeclaration() && !wanted.contains(&function)) {
            machineModule.deleteMachineFunctionFor(function);
            function.setLinkage(llvm::GlobalValue::AvailableExternallyLinkage);
        }
}

} // namespace lanescope
