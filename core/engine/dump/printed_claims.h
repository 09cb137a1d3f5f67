// Reads what another build's print<uniformity> or print<divergence> says.
#pragma once

#include "core/engine/analysis/claims.h"

#include <llvm/ADT/StringMap.h>

namespace lanescope {

/// By the function's name.
llvm::StringMap<Claims> readClaims(llvm::StringRef printed);

} // namespace lanescope
