set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# lanescope_test(NAME [LIBRARY...]) builds NAME_test.cpp as a QtTest that needs no display.
function(lanescope_test name)
  add_executable(${name}_test ${name}_test.cpp)
  set_target_properties(${name}_test PROPERTIES AUTOMOC ON)
  target_link_libraries(${name}_test PRIVATE Qt6::Test ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 600)
endfunction()

add_subdirectory(layout)
