foreach(name families machine_check machine_run)
  lanescope_test(${name} lanescope_test_support)
endforeach()
