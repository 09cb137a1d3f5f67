add_library(lanescope_window_driver STATIC claims.cpp claims.h driver.cpp driver.h)
target_link_libraries(lanescope_window_driver PUBLIC lanescope_test_support lanescope_window)
target_precompile_headers(lanescope_window_driver REUSE_FROM lanescope_test_support)

foreach(name stepping graph files lanes comparing editing why costs talk desk saving keyboard lessons monkey)
  lanescope_test(${name} lanescope_test_support lanescope_window_driver)
endforeach()
