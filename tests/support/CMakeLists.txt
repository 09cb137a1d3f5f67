lanescope_library(test_support lanescope_session lanescope_generator Qt6::Test Qt6::Widgets)
target_compile_definitions(lanescope_test_support PUBLIC
  LANESCOPE_SOURCE="${PROJECT_SOURCE_DIR}" LANESCOPE_BIN="${PROJECT_BINARY_DIR}/bin"
  LANESCOPE_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}" LANESCOPE_CORPUS="${LANESCOPE_CORPUS}")
target_compile_options(lanescope_test_support PUBLIC -O0) # the time goes into compiling them, not into running them
target_precompile_headers(lanescope_test_support PRIVATE <QTest> <QtCore> <QtWidgets> <random> <set> <variant>)
add_dependencies(lanescope_test_support lanescope)
