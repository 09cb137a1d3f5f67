// Follows one function through a pipeline: notices when it changes, and takes its snapshots.
#pragma once

#include "core/analysis/facts.h"
#include "core/analysis/identities.h"
#include "core/analysis/printer.h"
#include "core/model/events.h"

namespace lanescope {

/// A function as it stands: its IR and, from instruction selection on, its machine code.
struct Code {
    llvm::Function* ir = nullptr;
    llvm::MachineFunction* machine = nullptr;
};

class Observer {
public:
    Observer(const llvm::TargetMachine& machine, Numbering& numbering)
        : printer_(numbering, identities_), facts_(machine, numbering) {}

    /// The new outline, if the code differs from what the last call saw. New blocks are credited to `pass`.
    std::optional<State> lookAt(Code code, llvm::StringRef pass);
    /// The code has not changed since `lookAt`.
    Snapshot capture(Code code);
    Snapshot captureAssembly(llvm::MachineFunction& function, llvm::StringRef assembly);
    /// The text that the snapshots since the last call refer to.
    std::string takeNewLines() { return printer_.takeNewLines(); }

private:
    template <typename Classifier, typename Function>
    Snapshot captureAs(Function& function);

    Identities identities_;
    Printer printer_;
    FactFinder facts_;
    std::uint64_t quickFingerprint_ = 0;
    std::uint64_t exactFingerprint_ = 0;
};

} // namespace lanescope
