lanescope_library(analysis lanescope_model lanescope_llvm)
target_precompile_headers(lanescope_analysis PRIVATE
  <llvm/CodeGen/MachineFunction.h> <llvm/CodeGen/MachineRegisterInfo.h> <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/IR/Instructions.h> <llvm/IR/Module.h> <llvm/Target/TargetMachine.h>)
