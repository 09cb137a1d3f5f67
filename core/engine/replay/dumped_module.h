// The module as the dumps so far have it, for the linked LLVM to parse. A dump of one function shows neither
// what it refers to nor the same numbers for metadata, so it is fitted into the last dump of the module.
#pragma once

#include "core/engine/dump/listing.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include <map>

namespace lanescope {

/// Turns `@0` into `@"0"`. A dump of machine code says nothing of which unnamed function it is.
std::string withGlobalsNamed(llvm::StringRef text);
/// Likewise for values and blocks, in IR as LLVM prints it.
std::string withLocalsNamed(llvm::StringRef text);

/// The IR at the top of a .mir file or, where it has none, the placeholders that LLVM makes.
std::string irOfMir(llvm::StringRef mir);

class DumpedModule {
public:
    explicit DumpedModule(const llvm::TargetMachine& machine) : machine_(machine) {}

    void takeModule(llvm::StringRef dump);
    void takeFunction(const FunctionText& function);

    /// The function and what it refers to, in the words of the build that printed them.
    std::string textFor(const std::string& name) const;
    /// Valid until the next call of anything here. Null if it cannot be parsed; `errorText` then says why.
    llvm::Function* parse(const std::string& name);
    const std::string& errorText() const { return errorText_; }
    /// Differs after each change.
    std::uint64_t version() const { return version_; }

private:
    const llvm::TargetMachine& machine_;
    std::string dump_;
    std::map<std::string, std::string> newer_;
    mutable std::map<std::string, std::string>
        fitted_; ///< Those of `newer_` that were needed, as they fit the dump.
    std::uint64_t version_ = 1;

    std::pair<std::string, std::uint64_t> parsedFor_;
    std::unique_ptr<llvm::LLVMContext> context_;
    std::unique_ptr<llvm::Module> module_;
    std::string errorText_;
};

} // namespace lanescope
