// Cuts a module down to some of its functions, so that they compile sooner.
#pragma once

#include <llvm/IR/Function.h>

namespace lanescope {

/// Deletes the functions that those kept do not refer to, directly or through others.
void isolate(llvm::ArrayRef<llvm::Function*> kept);
/// Whether llc's passes do the same to it with and without `isolate`, up to the labels of its assembly.
bool compilesAlike(llvm::Function& function);

} // namespace lanescope
