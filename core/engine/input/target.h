// Chooses the triple and the processor for a module, and makes the target machine as `llc` would.
#pragma once

#include "core/engine/input/run_lines.h"
#include "core/model/request.h"

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace lanescope {

constexpr const char* defaultProcessor = "gfx90a";
/// One of each kind, the most common first.
constexpr std::array usualProcessors{defaultProcessor, "gfx942", "gfx1100", "gfx1201", "gfx1030", "gfx950",
                                     "gfx908",         "gfx900", "gfx803",  "gfx700",  "gfx600",  "gfx1250"};

class TargetChooser {
public:
    TargetChooser(const Options& options, RunLineTarget runLines);

    /// The parser needs the data layout before there is a module to look at.
    std::optional<std::string> dataLayoutFor(llvm::StringRef moduleTriple) const;
    /// Also gives the module its triple.
    llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createMachine(llvm::Module& module,
                                                                       std::vector<std::string>& notes) const;
    /// By the options, the triple, a function or a RUN line; empty if by none.
    std::string namedProcessor(const llvm::Module& module) const;

private:
    llvm::Triple tripleFor(llvm::StringRef moduleTriple, bool hasShaders) const;
    llvm::StringRef namedTriple(llvm::StringRef moduleTriple) const;

    const Options& options_;
    RunLineTarget runLines_;
};

/// Releases after 22 write gfx1100 as "amdgpu11.00-amd-amdhsa". Empty for a triple that names none.
std::string processorIn(llvm::StringRef triple);
bool hasWave32(const std::string& processor);
std::vector<std::string> knownProcessors(const llvm::Triple& triple);
llvm::Error checkProcessor(const llvm::Triple& triple, const std::string& processor);

} // namespace lanescope
