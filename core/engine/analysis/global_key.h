#pragma once

#include <llvm/IR/GlobalValue.h>

namespace lanescope {

/// Tells functions and variables apart from step to step: by name, or by address if there is none.
inline std::string keyOf(const llvm::GlobalValue& global) {
    return global.hasName() ? global.getName().str()
                            : std::to_string(reinterpret_cast<std::uintptr_t>(&global));
}

} // namespace lanescope
