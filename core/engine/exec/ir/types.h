// LLVM's types as lists of scalars.
#pragma once

#include "core/engine/exec/scalar.h"

#include <llvm/IR/DataLayout.h>

namespace lanescope::exec::ir {

/// Nothing for a type that the interpreter does not have, or that is too large for registers. A pointer of
/// more than 64 bits is integers: a buffer resource's two halves, after the offset of a fat pointer.
std::optional<Scalars> scalarsOf(llvm::Type& type, const llvm::DataLayout& layout);

/// The first scalar of an object of this type, or a dword if that is no plain one.
Scalar elementOf(llvm::Type& type, const llvm::DataLayout& layout);

/// As LLVM prints it.
std::string nameOf(const llvm::Type& type);

} // namespace lanescope::exec::ir
