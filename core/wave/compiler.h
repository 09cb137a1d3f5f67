// Turns IR into an executable for the interpreter.
#pragma once

#include "core/analysis/claims.h"
#include "core/wave/executable.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Function.h>
#include <llvm/Target/TargetMachine.h>

namespace lanescope::wave {

/// By name, as each step of another build is a module of its own.
using Functions = llvm::StringSet<>;
std::string keyOf(const llvm::GlobalValue& global);

/// Gives null for a function of which nothing is claimed.
using ClaimsOf = std::function<const Claims*(const llvm::Function&)>;

/// One for a whole pipeline, so that a global variable keeps its address from step to step.
class Compiler {
public:
    /// Without `claimsOf`, the claims to test are the linked LLVM's.
    explicit Compiler(const llvm::TargetMachine& machine, ClaimsOf claimsOf = {})
        : machine_(machine), claimsOf_(std::move(claimsOf)) {}

    /// The entry is valid IR, and so is each callee that is not `invalid`. What cannot be run stops only the
    /// wave that reaches it.
    Executable compile(llvm::Function& entry, const Functions& invalid = {});
    /// Once its control flow is annotated, a function runs with an exec mask even if it has no mask
    /// operations. Returns whether this pass brought that about.
    bool notePass(llvm::StringRef key, llvm::StringRef pass) {
        return pass == "si-annotate-control-flow" && annotated_.insert(key).second;
    }

private:
    friend class Linker;
    const llvm::TargetMachine& machine_;
    ClaimsOf claimsOf_;
    llvm::StringMap<int> objectOfGlobal_;
    Functions annotated_;
};

} // namespace lanescope::wave
