// The names that the source has for a struct argument and its fields. Clang leaves them out of the IR, except
// in debug information.
#pragma once

#include "core/exec/signature.h"

#include <llvm/IR/Argument.h>

namespace lanescope::exec::ir {

/// The scalars' paths by number stay valid.
void addSourceNames(const llvm::Argument& argument, Parameter& parameter);

} // namespace lanescope::exec::ir
