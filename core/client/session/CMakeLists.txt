lanescope_library(session lanescope_costs lanescope_builds)
set_target_properties(lanescope_session PROPERTIES AUTOMOC ON)
target_precompile_headers(lanescope_session PRIVATE <QFutureWatcher> <QObject> <QProcess> <QTimer> <variant>)
set_source_files_properties(installed_builds.cpp PROPERTIES
  COMPILE_DEFINITIONS LANESCOPE_LLVM_RELEASE=${LLVM_VERSION_MAJOR})
