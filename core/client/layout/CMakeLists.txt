pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET GLOBAL libgvc)
pkg_get_variable(graphviz_libdir libgvc libdir)
find_library(GRAPHVIZ_DOT_PLUGIN gvplugin_dot_layout HINTS ${graphviz_libdir}/graphviz REQUIRED)
cmake_path(GET GRAPHVIZ_DOT_PLUGIN PARENT_PATH graphviz_plugin_dir)

lanescope_library(layout Threads::Threads)
target_link_libraries(lanescope_layout PRIVATE PkgConfig::Graphviz ${GRAPHVIZ_DOT_PLUGIN})
# The loader does not search Graphviz's plugin folder. Unlike CMake's own rpath, this one survives installing.
target_link_options(lanescope_layout INTERFACE LINKER:-rpath,${graphviz_plugin_dir})
