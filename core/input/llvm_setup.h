// LLVM's process-wide state: its targets, its pass registry and its command-line options.
#pragma once

#include "core/model/request.h"

#include <llvm/Support/Error.h>

namespace lanescope {

/// Call once in a process, before anything else of LLVM.
llvm::Error setUpLlvm(const Options& options);

} // namespace lanescope
