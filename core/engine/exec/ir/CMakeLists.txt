lanescope_library(exec_ir lanescope_exec)
target_precompile_headers(lanescope_exec_ir PRIVATE
  <llvm/IR/IntrinsicInst.h> <llvm/IR/IntrinsicsAMDGPU.h> <llvm/IR/Module.h> <llvm/IR/Operator.h>
  <llvm/Target/TargetMachine.h> <deque> <map>)
# With the host's fused multiply-add in reach, a product and a sum must still round twice.
target_compile_options(lanescope_exec_ir PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)
# In so large a unit, GCC would stop inlining into the loops over the lanes.
set_target_properties(lanescope_exec_ir PROPERTIES UNITY_BUILD OFF)
