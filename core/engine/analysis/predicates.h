// The conditions and `i1` phis that steer lanes through Flow blocks and guards.
#pragma once

#include "core/model/snapshot.h"

#include <llvm/IR/Function.h>

namespace lanescope {

/// The snapshot already has the function's blocks, with their roles.
void addPredicates(const llvm::Function& function, Snapshot& snapshot,
                   llvm::function_ref<std::string(const llvm::Value&)> nameOf);

} // namespace lanescope
