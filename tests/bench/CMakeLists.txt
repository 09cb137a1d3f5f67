file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(benchmark ${sources})
target_link_libraries(benchmark PRIVATE lanescope_window_driver lanescope_layout_support lanescope_hunt)
target_precompile_headers(benchmark REUSE_FROM lanescope_test_support)
set_target_properties(benchmark PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin POSITION_INDEPENDENT_CODE OFF
  UNITY_BUILD ${LANESCOPE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
