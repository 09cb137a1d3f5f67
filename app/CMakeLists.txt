get_directory_property(llvm_version DIRECTORY ${PROJECT_SOURCE_DIR}/core DEFINITION LLVM_PACKAGE_VERSION)
add_library(lanescope_versions STATIC versions.cpp)
target_link_libraries(lanescope_versions PUBLIC Qt6::Core)
target_compile_definitions(lanescope_versions PRIVATE
  LANESCOPE_LLVM_VERSION="${llvm_version}" LANESCOPE_GRAPHVIZ_VERSION="${Graphviz_VERSION}")

add_subdirectory(commands)
add_subdirectory(window)
add_executable(lanescope main.cpp)
target_link_libraries(lanescope PRIVATE lanescope_commands lanescope_window)
add_dependencies(lanescope lanescope-engine)
