// Gathers what a function refers to: callees, global variables and constants.
#pragma once

#include "core/engine/exec/ir/compiler.h"
#include "core/engine/exec/ir/types.h"

#include <llvm/IR/Constants.h>

#include <stdexcept>

namespace lanescope::exec::ir {

/// Thrown while lowering, with the name of what the interpreter does not have.
struct Unsupported : std::runtime_error {
    explicit Unsupported(const llvm::Twine& what) : runtime_error(what.str()) {}
};

class Linker {
public:
    Linker(Compiler& compiler, const llvm::Function& source, Function& target)
        : layout(source.getDataLayout()), compiler_(compiler), function_(target) {}

    /// A word for each scalar, or nothing where it is poison.
    llvm::SmallVector<std::optional<Word>, 4> evaluate(const llvm::Constant& constant);
    const Scalars& scalarsOf(llvm::Type& type);
    /// Of a function that has a body.
    int symbolOf(const llvm::Function& callee);

    const llvm::TargetMachine& machine() const { return compiler_.machine_; }
    const ClaimsOf& claimsOf() const { return compiler_.claimsOf_; }

    const llvm::DataLayout& layout;

private:
    Word addressOf(const llvm::GlobalValue& global);
    void addVariable(const llvm::GlobalVariable& variable, int number);
    std::optional<Word> evaluateExpression(const llvm::ConstantExpr& expression);
    void write(const llvm::Constant& constant, Word offset, std::vector<std::uint8_t>& bytes);

    Compiler& compiler_;
    Function& function_;
    std::unordered_map<const llvm::Type*, Scalars> scalars_;
    llvm::SmallPtrSet<const llvm::GlobalValue*, 8> linked_;
    llvm::SmallDenseSet<int, 8> callees_;
};

/// A copy of the name that lasts as long as the process.
llvm::StringRef intern(const llvm::Twine& name);

} // namespace lanescope::exec::ir
