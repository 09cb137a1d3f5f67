foreach(name families)
  lanescope_test(${name} lanescope_test_support)
endforeach()
