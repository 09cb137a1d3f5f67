lanescope_library(window lanescope_commands lanescope_graph lanescope_inspector lanescope_lessons lanescope_panels
  lanescope_passes)
set_target_properties(lanescope_window PROPERTIES AUTOMOC ON)
target_precompile_headers(lanescope_window REUSE_FROM lanescope_state)
file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(lanescope_window resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${icons} ${PROJECT_SOURCE_DIR}/resources/style.qss ${PROJECT_SOURCE_DIR}/resources/packaging/lanescope.svg)
