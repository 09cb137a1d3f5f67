lanescope_test(patch lanescope_test_support)
lanescope_test(built_engine lanescope_test_support)
# It compiles the whole engine, on all cores.
set_tests_properties(built_engine PROPERTIES TIMEOUT 1200 RUN_SERIAL ON)
target_compile_definitions(built_engine_test PRIVATE LANESCOPE_KEPT_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache")
