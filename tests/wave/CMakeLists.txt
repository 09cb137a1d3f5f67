foreach(name arithmetic wave intrinsics launch)
  lanescope_test(${name} lanescope_test_support)
endforeach()
