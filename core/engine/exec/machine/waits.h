// Whether each register that a load fills is waited for before its use, on every path.
#pragma once

#include "core/engine/exec/machine/function.h"

namespace lanescope::exec::machine {

struct MissingWait {
    int instruction;
    int load; ///< `none` for one of the caller's.
    llvm::StringRef registerName;
    llvm::StringRef counter;
    bool overwrites;
};

/// The first in the function's order. A function that is called has to wait for its caller's loads too.
std::optional<MissingWait> findMissingWait(const Function& function, bool isCalled);

} // namespace lanescope::exec::machine
