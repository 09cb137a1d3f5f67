// Chooses the triple and the processor for a module, and makes the target machine as `llc` would.
#pragma once

#include "core/engine/input/run_lines.h"
#include "core/model/request.h"

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace lanescope {

constexpr const char* defaultProcessor = "gfx90a";

class TargetChooser {
public:
    TargetChooser(const Options& options, RunLineTarget runLines);

    /// The parser needs the data layout before there is a module to look at.
    std::optional<std::string> dataLayoutFor(llvm::StringRef moduleTriple) const;
    /// Also gives the module its triple.
    llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createMachine(llvm::Module& module) const;

private:
    llvm::Triple tripleFor(llvm::StringRef moduleTriple, bool hasShaders) const;
    std::string processorFor(const llvm::Module& module) const;

    const Options& options_;
    RunLineTarget runLines_;
};

std::vector<std::string> knownProcessors(const llvm::Triple& triple);
llvm::Error checkProcessor(const llvm::Triple& triple, const std::string& processor);

} // namespace lanescope
