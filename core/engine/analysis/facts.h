// Asks LLVM's analyses about a function, and writes their answers into its snapshot.
#pragma once

#include "core/engine/analysis/numbering.h"
#include "core/model/snapshot.h"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/Target/TargetMachine.h>

namespace lanescope {

class FactFinder {
public:
    FactFinder(const llvm::TargetMachine& machine, Numbering& numbering)
        : machine_(machine), numbering_(numbering) {}

    /// The snapshot already has the function's blocks and instructions.
    void addFacts(llvm::Function& function, Snapshot& snapshot);
    void addFacts(llvm::MachineFunction& function, Snapshot& snapshot);
    /// Only cycles and regions.
    void addShape(llvm::Function& function, llvm::FunctionAnalysisManager& analyses, Snapshot& snapshot);

private:
    template <typename Compute>
    void addRegions(Snapshot& snapshot, const Compute& compute);

    const llvm::TargetMachine& machine_;
    Numbering& numbering_;
    // Regions depend on the graph alone, which few passes change, and they are dear to find.
    std::uint64_t regionsGraph_ = 0;
    std::vector<Region> regions_;
    std::vector<int> regionOfBlock_;
};

} // namespace lanescope
