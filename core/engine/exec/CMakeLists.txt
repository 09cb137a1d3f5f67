lanescope_library(exec lanescope_analysis)
target_precompile_headers(lanescope_exec REUSE_FROM lanescope_analysis)
# The loops over lanes have to become vector code, which GCC makes at -O2 only where that costs nothing.
target_compile_options(lanescope_exec PUBLIC $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
add_subdirectory(ir)
add_subdirectory(machine)
