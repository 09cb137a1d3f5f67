add_executable(lanescope-engine engine_main.cpp)
target_link_libraries(lanescope-engine PRIVATE lanescope_pipeline)

add_subdirectory(commands)
add_subdirectory(window)
add_executable(lanescope main.cpp)
target_link_libraries(lanescope PRIVATE lanescope_commands lanescope_window)
add_dependencies(lanescope lanescope-engine)

# The program finds its examples beside its own folder.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/lanescope)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/examples ${PROJECT_BINARY_DIR}/share/lanescope/examples SYMBOLIC)
