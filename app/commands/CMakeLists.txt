lanescope_library(commands lanescope_client)
target_compile_definitions(lanescope_commands PRIVATE LANESCOPE_VERSION="${PROJECT_VERSION}")
