// Turns each way in which LLVM gives up into a `Failure`.
#pragma once

#include "core/engine/pipeline/channel.h"

#include <llvm/IR/LLVMContext.h>

namespace lanescope {

/// Fatal errors, signals, exhausted memory and calls of `exit`.
void reportCrashesTo(Channel& channel);

/// Errors after which LLVM carries on; warnings go to standard error.
void reportDiagnosticsTo(Channel& channel, llvm::LLVMContext& context);

} // namespace lanescope
