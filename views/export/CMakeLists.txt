lanescope_library(export lanescope_paint lanescope_session lanescope_explain)
target_precompile_headers(lanescope_export REUSE_FROM lanescope_scene)
qt_add_resources(lanescope_export report PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/report/page.css ${PROJECT_SOURCE_DIR}/resources/report/page.js
  ${PROJECT_SOURCE_DIR}/resources/report/viewer.js)
set_source_files_properties(html.cpp PROPERTIES COMPILE_DEFINITIONS LANESCOPE_VERSION="${PROJECT_VERSION}")
