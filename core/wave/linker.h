// Gathers what an entry function refers to: callees, global variables and constants.
#pragma once

#include "core/wave/compiler.h"

#include <llvm/IR/Constants.h>

#include <stdexcept>

namespace lanescope::wave {

/// Thrown while lowering, with the name of what the interpreter does not have.
struct Unsupported : std::runtime_error {
    explicit Unsupported(const llvm::Twine& what) : runtime_error(what.str()) {}
};

class Linker {
public:
    Linker(Compiler& compiler, llvm::Function& entry, const Functions& invalid);

    /// A word for each scalar, or nothing where it is poison.
    llvm::SmallVector<std::optional<Word>, 4> evaluate(const llvm::Constant& constant);
    const Scalars& scalarsOf(llvm::Type& type);
    int routineOf(llvm::Function& function);

    const llvm::TargetMachine& machine() const { return compiler_.machine_; }
    bool isAnnotated(const llvm::Function& function) const {
        return compiler_.annotated_.contains(keyOf(function));
    }
    const ClaimsOf& claimsOf() const { return compiler_.claimsOf_; }

    const llvm::DataLayout& layout;
    /// In the order of their routines. It grows while they are lowered.
    llvm::SmallVector<llvm::Function*> functions;
    Executable executable;

private:
    Word addressOf(const llvm::GlobalValue& global);
    std::optional<Word> evaluateExpression(const llvm::ConstantExpr& expression);
    void write(const llvm::Constant& constant, Word offset, std::vector<std::uint8_t>& bytes);

    Compiler& compiler_;
    const Functions& invalid_;
    std::unordered_map<const llvm::Type*, Scalars> scalars_;
    llvm::SmallPtrSet<const llvm::GlobalVariable*, 8> variables_;
};

/// As LLVM prints it.
std::string nameOf(const llvm::Type& type);

} // namespace lanescope::wave
