# Only these tests rest on faults of a release of LLVM, and fail when those are mended.
foreach(name findings fault_commands machine_faults hunt)
  lanescope_test(${name} lanescope_test_support)
endforeach()
