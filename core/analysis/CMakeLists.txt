lanescope_library(analysis lanescope_model lanescope_llvm)
target_precompile_headers(lanescope_analysis PRIVATE
  <llvm/CodeGen/MachineFunction.h> <llvm/CodeGen/MachineRegisterInfo.h> <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/IR/Instructions.h> <llvm/IR/Module.h> <llvm/Target/TargetMachine.h>)
set_source_files_properties(llvm_internals.cpp PROPERTIES
  COMPILE_OPTIONS -fno-access-control SKIP_PRECOMPILE_HEADERS ON)
