foreach(name builds logs)
  lanescope_test(${name} lanescope_test_support)
endforeach()
