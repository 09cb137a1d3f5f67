# Installing from the packaging folder leaves the manifest of a real install as it is.
add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh
  ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}/resources/packaging)
set_tests_properties(install PROPERTIES TIMEOUT 600)
