lanescope_library(replay lanescope_pipeline lanescope_dump lanescope_binary lanescope_matching)
target_precompile_headers(lanescope_replay REUSE_FROM lanescope_analysis)

# It runs inside other people's programs, so it may depend on nothing but the C library.
add_library(line-buffer MODULE preload/line_buffer.cpp)
set_target_properties(line-buffer PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lanescope)
target_compile_options(line-buffer PRIVATE -fno-sanitize=all)
target_link_options(line-buffer PRIVATE -fno-sanitize=all)
add_dependencies(lanescope_replay line-buffer)
