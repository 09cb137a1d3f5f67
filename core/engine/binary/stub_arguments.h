// The arguments of a kernel in IR's types, as well as its metadata and its mangled name tell them.
#pragma once

#include "core/engine/binary/binary.h"

#include <llvm/IR/Type.h>

namespace lanescope::binary {

struct StubArgument {
    std::string name;
    llvm::Type* type;
    llvm::Type* element = nullptr; ///< Of a buffer.
    llvm::Type* byRef = nullptr;   ///< Of a value that is no scalar.
    std::uint64_t alignment = 1;   ///< Of that.
};

std::vector<StubArgument> argumentsOf(const std::string& name, const Kernel& kernel,
                                      llvm::LLVMContext& context);

} // namespace lanescope::binary
