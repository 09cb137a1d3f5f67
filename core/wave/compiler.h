// Turns IR into an executable for the interpreter.
#pragma once

#include "core/wave/executable.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Function.h>
#include <llvm/Target/TargetMachine.h>

namespace lanescope::wave {

using Functions = llvm::SmallPtrSet<const llvm::Function*, 8>;

/// One for a whole pipeline, so that a global variable keeps its address from step to step.
class Compiler {
public:
    explicit Compiler(const llvm::TargetMachine& machine) : machine_(machine) {}

    /// The entry is valid IR, and so is each callee that is not `invalid`. What cannot be run stops only the
    /// wave that reaches it.
    Executable compile(llvm::Function& entry, const Functions& invalid = {});
    /// Once its control flow is annotated, a function runs with an exec mask even if it has no mask
    /// operations. Returns whether this pass brought that about.
    bool notePass(const llvm::Function& function, llvm::StringRef pass) {
        return pass == "si-annotate-control-flow" && annotated_.insert(&function).second;
    }

private:
    friend class Linker;
    const llvm::TargetMachine& machine_;
    llvm::StringMap<int> objectOfGlobal_;
    Functions annotated_;
};

} // namespace lanescope::wave
