// Follows one function through a pipeline: notices when it changes, and takes its snapshots.
#pragma once

#include "core/engine/analysis/machine_text.h"
#include "core/model/events.h"

#include <llvm/ADT/StringRef.h>

namespace lanescope {

class FunctionWatcher {
public:
    virtual ~FunctionWatcher() = default;

    /// The new outline, if the code differs from what the last call saw. New blocks are credited to `pass`.
    virtual std::optional<State> lookAt(llvm::StringRef pass) = 0;
    /// The code has not changed since `lookAt`.
    virtual Snapshot capture() = 0;
    /// The same holds, and it is MIR.
    virtual MachineText machineText() = 0;

    /// For the text of its snapshots.
    LineWriter lines;
};

} // namespace lanescope
