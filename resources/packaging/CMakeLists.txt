# What `cmake --install` delivers, and the Debian package of it.
include(GNUInstallDirs)

find_program(AWK awk REQUIRED)
set(usage ${PROJECT_SOURCE_DIR}/app/commands/usage.h)
add_custom_command(OUTPUT lanescope.1.gz DEPENDS manual.awk ${usage} VERBATIM
  COMMAND ${AWK} -v version=${PROJECT_VERSION} -f ${CMAKE_CURRENT_SOURCE_DIR}/manual.awk ${usage} > lanescope.1
  COMMAND gzip -9nf lanescope.1)
add_custom_target(manual DEPENDS lanescope.1.gz)
add_dependencies(lanescope manual)

# LLVM may lie where the loader does not look.
set_target_properties(lanescope-engine PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
# Debian 12 has an older runtime than GCC 16 needs, so the compiler's own comes along.
set_target_properties(lanescope lanescope-engine PROPERTIES INSTALL_RPATH $ORIGIN/../lib/lanescope)
foreach(runtime libstdc++.so.6 libgcc_s.so.1)
  execute_process(COMMAND g++ -print-file-name=${runtime} OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${found} found)
  install(FILES ${found} DESTINATION lib/lanescope RENAME ${runtime})
endforeach()
# These folders are fixed, as the programs look in ../share/lanescope and ../lib/lanescope.
install(TARGETS lanescope lanescope-engine DESTINATION bin)
install(TARGETS line-buffer engine-kit DESTINATION lib/lanescope)
install(FILES ${PROJECT_BINARY_DIR}/lib/lanescope/kit.json DESTINATION lib/lanescope)
foreach(part ${engine_source})
  cmake_path(GET part PARENT_PATH folder)
  if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${part})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/${part} DESTINATION share/lanescope/engine-source/${folder})
  else()
    install(FILES ${PROJECT_SOURCE_DIR}/${part} DESTINATION share/lanescope/engine-source/${folder})
  endif()
endforeach()
list(TRANSFORM bundled_folders PREPEND ${PROJECT_SOURCE_DIR}/resources/)
install(DIRECTORY ${bundled_folders} DESTINATION share/lanescope)

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES lanescope.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES lanescope.desktop DESTINATION ${data}/applications)
install(FILES lanescope.xml DESTINATION ${data}/mime/packages)
install(FILES local.lanescope.Lanescope.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES completion.bash DESTINATION ${data}/bash-completion/completions RENAME lanescope)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lanescope.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${data}/doc/lanescope RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lanescope)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "Lanescope <nobody@lanescope.invalid>") # dpkg requires the field
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "steps an AMDGPU kernel through LLVM's passes")
set(CPACK_PACKAGE_DESCRIPTION [[
Lanescope draws a kernel's control-flow graph before and after each pass,
plays a wave through the steps without a GPU, and compares builds of LLVM.]])
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# That finds the packages of Graphviz's dot plugin and of Qt's xcb and offscreen plugins too, but not the
# plugin that reads the icons, nor the fonts, nor LLVM in its own folder.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm22, libqt6svg6, fonts-inter, fonts-jetbrains-mono")
# HIP and OpenCL C need clang, its libraries and headers, and a patch the rest.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "clang-22, rocm-device-libs, libamdhip64-dev, librocprim-dev, llvm-22, llvm-22-dev, lld-22, libzstd-dev, zlib1g-dev, git, patch")
# `build-engine` needs the last three.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "qt6-wayland, bash-completion, ninja-build, pkgconf, libcereal-dev")
include(CPack)
