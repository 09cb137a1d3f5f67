// Cuts a module down to some of its functions, so that they compile sooner.
#pragma once

#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/IR/Function.h>

namespace lanescope {

/// Deletes the functions that those kept do not refer to, directly or through others.
void isolate(llvm::ArrayRef<llvm::Function*> kept);
/// Whether llc's passes do the same to it with and without `isolate`, up to the labels of its assembly.
bool compilesAlike(llvm::Function& function);

/// The same for MIR, whose functions refer to their IR in ways that `isolate` cannot see: the others stay in
/// the module, and machine passes skip them.
void leaveOutMachineFunctions(llvm::Module& module, llvm::MachineModuleInfo& machineModule,
                              llvm::ArrayRef<llvm::Function*> kept);

} // namespace lanescope
