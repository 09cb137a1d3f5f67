// Names and finds the functions of a module.
#pragma once

#include "core/model/events.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>

namespace lanescope {

/// As far as the name tells, it is a library's or clang's.
bool hasInternalName(llvm::StringRef name);
/// Of a compiler or a library.
bool isSystemHeader(llvm::StringRef path);

FunctionInfo describeFunction(const llvm::Function& function, llvm::ModuleSlotTracker& slots);

/// From the line that starts its definition.
FunctionInfo describeFunction(llvm::StringRef definition);

/// The index of the function with this name, mangled or not. With no name: the first kernel, else 0.
llvm::Expected<int> chooseFunction(llvm::ArrayRef<FunctionInfo> functions, llvm::StringRef name);

} // namespace lanescope
