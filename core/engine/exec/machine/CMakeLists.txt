lanescope_library(exec_machine lanescope_exec_ir)
target_precompile_headers(lanescope_exec_machine PRIVATE
  <llvm/ADT/APFloat.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h> <llvm/IR/Instructions.h> <deque> <map>)
# With the host's fused multiply-add in reach, a product and a sum must still round twice.
target_compile_options(lanescope_exec_machine PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)
# In so large a unit, GCC would stop inlining into the loops over the lanes.
set_target_properties(lanescope_exec_machine PROPERTIES UNITY_BUILD OFF)
