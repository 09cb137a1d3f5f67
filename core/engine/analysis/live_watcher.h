// Observes a function while the linked LLVM works on it.
#pragma once

#include "core/engine/analysis/facts.h"
#include "core/engine/analysis/function_watcher.h"
#include "core/engine/analysis/identities.h"
#include "core/engine/analysis/printer.h"
#include "core/engine/analysis/register_usage.h"

namespace lanescope {

/// A function as it stands: its IR and, from instruction selection on, its machine code.
struct Code {
    llvm::Function* ir = nullptr;
    llvm::MachineFunction* machine = nullptr;
};

class LiveWatcher : public FunctionWatcher {
public:
    /// `hidesLocations` leaves debug locations out of the text, for code that has them only for our sake.
    LiveWatcher(std::function<Code()> code, const llvm::TargetMachine& machine, Numbering& numbering,
                bool hidesLocations, bool countsLiveRegisters)
        : code_(std::move(code)), printer_(numbering, identities_, lines, hidesLocations),
          facts_(machine, numbering),
          registerUsage_(countsLiveRegisters ? std::make_unique<RegisterUsage>() : nullptr) {}

    std::optional<State> lookAt(llvm::StringRef pass) override;
    Snapshot capture() override;
    MachineText machineText() override;

private:
    template <typename Classifier, typename Function>
    Snapshot captureAs(Function& function);

    std::function<Code()> code_;
    Identities identities_;
    Printer printer_;
    FactFinder facts_;
    std::unique_ptr<RegisterUsage> registerUsage_;
    std::uint64_t quickFingerprint_ = 0;
    std::uint64_t exactFingerprint_ = 0;
};

} // namespace lanescope
