// Compiles OpenCL C and HIP to IR, with the user's clang.
#pragma once

#include "core/model/request.h"

#include <llvm/Support/Error.h>

namespace lanescope {

/// Clang's diagnostics go to standard error.
llvm::Expected<std::string> compileSource(const Source& source, const Options& options,
                                          std::vector<std::string>& notes);

} // namespace lanescope
