// The facts about dumped functions: what the linked LLVM finds in as much as it can read of them, with the
// uniformity that their own build claims.
#pragma once

#include "core/engine/analysis/claims.h"
#include "core/engine/replay/dumped_module.h"

namespace lanescope {

class DumpFacts {
public:
    /// Gives what the build's uniformity printer says of a module. Empty for a log, which has no build.
    using AskBuild = std::function<std::string(llvm::StringRef module)>;
    DumpFacts(const llvm::TargetMachine& machine, AskBuild askBuild)
        : module(machine), machine_(machine), askBuild_(std::move(askBuild)) {}

    void addFacts(const std::string& function, Snapshot& snapshot);
    /// Null where the build claims nothing. Valid until the next call.
    const Claims* claimsOf(const std::string& function);

    /// Uniformity of all functions of the input, which one run of the build can tell.
    void askAboutInput(llvm::StringRef input);
    /// The module that is taken next is the input, or a part of it.
    void expectInput() { inputVersion_ = module.version() + 1; }

    DumpedModule module;
    bool hasOnlyGraphs = false;

private:
    bool addLinkedFacts(const std::string& name, Snapshot& snapshot);

    const llvm::TargetMachine& machine_;
    AskBuild askBuild_;
    std::uint64_t claimsVersion_ = 0;
    llvm::StringMap<Claims> claims_;
    std::uint64_t inputVersion_ = 0;
    llvm::StringMap<Claims> inputClaims_;
};

} // namespace lanescope
