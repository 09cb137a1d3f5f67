add_executable(lanescope-engine engine_main.cpp)
target_link_libraries(lanescope-engine PRIVATE lanescope_pipeline)

add_subdirectory(commands)
add_executable(lanescope main.cpp)
target_link_libraries(lanescope PRIVATE lanescope_commands)
add_dependencies(lanescope lanescope-engine)
