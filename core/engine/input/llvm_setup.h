// LLVM's process-wide state: its targets, its pass registry and its command-line options.
#pragma once

#include "core/model/request.h"

#include <llvm/Support/Error.h>

namespace lanescope {

/// Call before anything else of LLVM.
void registerLlvm();
/// Call once in a process.
llvm::Error applyOptions(const Options& options);
/// Switches one of LLVM's options on.
void setLlvmFlag(llvm::StringRef name);

} // namespace lanescope
