lanescope_library(commands lanescope_hunt lanescope_workspace lanescope_explain lanescope_export)
target_precompile_headers(lanescope_commands REUSE_FROM lanescope_scene)
get_directory_property(llvm DIRECTORY ${PROJECT_SOURCE_DIR}/core DEFINITION LLVM_PACKAGE_VERSION)
set_property(SOURCE versions.cpp PROPERTY COMPILE_DEFINITIONS LANESCOPE_VERSION="${PROJECT_VERSION}"
  LANESCOPE_LLVM_VERSION="${llvm}" LANESCOPE_GRAPHVIZ_VERSION="${Graphviz_VERSION}")
