// Names, finds and isolates the functions of a module.
#pragma once

#include "core/model/events.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>

namespace lanescope {

FunctionInfo describeFunction(const llvm::Function& function, llvm::ModuleSlotTracker& slots);

/// From the line that starts its definition.
FunctionInfo describeFunction(llvm::StringRef definition);

/// The index of the function with this name, mangled or not. With no name: the first kernel, else 0.
llvm::Expected<int> chooseFunction(llvm::ArrayRef<FunctionInfo> functions, llvm::StringRef name);

/// Deletes the functions that those kept do not refer to, directly or through others.
void isolate(llvm::ArrayRef<llvm::Function*> kept);
/// Whether llc's passes do the same to it with and without `isolate`, up to the labels of its assembly.
bool compilesAlike(llvm::Function& function);

} // namespace lanescope
