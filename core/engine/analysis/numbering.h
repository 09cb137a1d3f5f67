// The numbers by which text refers to unnamed values, metadata and attribute groups.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>

namespace lanescope {

/// One for the whole run: numbering a module anew for each snapshot would take quadratic time, and
/// would make `!7` mean something else at each step.
class Numbering {
public:
    explicit Numbering(const llvm::Module& module) : slots_(&module, false) {}

    /// Gives metadata and attribute groups the numbers that they have when the module is printed.
    void numberWholeModule();
    /// Numbers the function's unnamed values as they are now.
    llvm::ModuleSlotTracker& of(const llvm::Function& function);
    llvm::ModuleSlotTracker& ofGlobals() { return slots_; }

    /// As LLVM prints it, without the "%". The value's function is the one last passed to `of`.
    std::string nameOf(const llvm::Value& value);

private:
    llvm::ModuleSlotTracker slots_;
    std::unique_ptr<llvm::Function> bystander_;
};

} // namespace lanescope
