find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
# Without its per-folder definitions, which nothing here uses, all tests can share one precompiled header.
set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

set(LANESCOPE_CORPUS ${PROJECT_SOURCE_DIR}/../shared/corpus CACHE PATH
  "A folder of further .ll and .mir files to test with, if it exists")

# lanescope_test(NAME [LIBRARY...]) builds NAME_test.cpp as a QtTest that needs no display.
function(lanescope_test name)
  add_executable(${name}_test ${name}_test.cpp)
  # Beside bin/, so that the tests find the examples as the program does.
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  # AUTOMOC would compile one more file for each test.
  add_custom_command(OUTPUT ${name}_test.moc DEPENDS ${name}_test.cpp VERBATIM
    COMMAND Qt6::moc -i ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.cpp -o ${name}_test.moc)
  target_sources(${name}_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}_test.moc)
  target_include_directories(${name}_test SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name}_test PRIVATE Qt6::Test ${ARGN})
  if(lanescope_test_support IN_LIST ARGN)
    target_precompile_headers(${name}_test REUSE_FROM lanescope_test_support)
    set_target_properties(${name}_test PROPERTIES POSITION_INDEPENDENT_CODE OFF) # Qt asks for -fPIC itself
  endif()
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600
    # Engines that the user has built would take the place of the dumps that tests expect.
    ENVIRONMENT "QT_QPA_PLATFORM=offscreen;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
endfunction()

add_subdirectory(support)
add_subdirectory(layout)

foreach(folder model input analysis wave check machine profile llvm_faults pipeline replay client diff compare patch explain scene export commands workspace window install bench screenshots)
  add_subdirectory(${folder})
endforeach()
