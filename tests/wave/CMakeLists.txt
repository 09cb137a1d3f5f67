foreach(name arithmetic wave)
  lanescope_test(${name} lanescope_test_support)
endforeach()
