// Turns IR into executables for the interpreter.
#pragma once

#include "core/engine/analysis/claims.h"
#include "core/engine/exec/ir/executable.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Function.h>
#include <llvm/Target/TargetMachine.h>

namespace lanescope::exec::ir {

/// One for a whole pipeline, so that functions and global variables keep their numbers from step to step.
/// They are known by `keyOf`, as each step of another build is a module of its own.
class Compiler {
public:
    /// Without `claimsOf`, the claims to test are the linked LLVM's.
    explicit Compiler(const llvm::TargetMachine& machine, ClaimsOf claimsOf = {});

    /// With its callees. What cannot be run stops only the wave that reaches it.
    Executable compile(llvm::Function& entry);
    /// It has to be valid IR. It is compiled only if it has not been since it was last forgotten.
    SharedFunction compileAlone(llvm::Function& function);
    int symbolOf(llvm::StringRef key);
    /// Of the variables and functions whose addresses any code so far has taken, by their keys.
    const llvm::StringMap<Word>& addresses() const { return addresses_; }

    void forget(llvm::StringRef key) { symbols_[symbolOf(key)].compiled.reset(); }
    void forgetAll();
    void markInvalid(llvm::StringRef key) { symbols_[symbolOf(key)].isInvalid = true; }
    /// From now on the function runs with an exec mask, even if it has no mask operations.
    void useExecMask(llvm::StringRef key);
    /// Does that once the function's control flow is annotated. Returns whether this pass brought it about.
    bool notePass(llvm::StringRef key, llvm::StringRef pass);

private:
    friend class Linker;
    struct Symbol {
        std::string key;
        SharedFunction compiled;
        bool isAnnotated = false;
        bool isInvalid = false;
    };

    const llvm::TargetMachine& machine_;
    ClaimsOf claimsOf_;
    llvm::StringMap<int> objectOfGlobal_;
    llvm::StringMap<Word> addresses_;
    llvm::StringMap<int> symbolOfKey_;
    std::deque<Symbol> symbols_;
    Word serial_ = 0;
    std::shared_ptr<RegisterPool> pool_;
};

} // namespace lanescope::exec::ir
