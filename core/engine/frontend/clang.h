// Compiles the device code of OpenCL C, HIP and CUDA to IR.
#pragma once

#include "core/model/events.h"

#include <llvm/Support/Error.h>

namespace lanescope {

/// `opened` gets what was left out or assumed.
llvm::Expected<std::string> compileSource(const Source& source, const Options& options, bool expectsEdits,
                                          Opened& opened);

} // namespace lanescope
