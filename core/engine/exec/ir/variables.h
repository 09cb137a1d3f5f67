// Global variables as objects.
#pragma once

#include "core/engine/exec/object.h"

#include <llvm/IR/GlobalVariable.h>

namespace lanescope::exec::ir {

/// The size of an array of LDS that gets its size from the launch.
constexpr std::int64_t dynamicSize = -1;

bool isDynamicLds(const llvm::GlobalValue& global);
/// The module does not say what it holds.
bool isFilledByHost(const llvm::GlobalVariable& variable);
/// All but its number, and the bytes of an initializer.
Object objectFor(const llvm::GlobalVariable& variable);

} // namespace lanescope::exec::ir
