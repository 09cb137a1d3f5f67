find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
add_library(lanescope_llvm INTERFACE)
target_include_directories(lanescope_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_definitions(lanescope_llvm INTERFACE LANESCOPE_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(lanescope_llvm INTERFACE -fno-rtti)
endif()
if(TARGET LLVM)
  target_link_libraries(lanescope_llvm INTERFACE LLVM)
else()
  llvm_map_components_to_libnames(llvm_libraries AMDGPU asmprinter codegen irreader mirparser passes)
  target_link_libraries(lanescope_llvm INTERFACE ${llvm_libraries})
endif()
set(LLVM_TOOLS_BINARY_DIR ${LLVM_TOOLS_BINARY_DIR} PARENT_SCOPE)

add_subdirectory(model)
add_subdirectory(generator)

# The engine's side, which links LLVM.
add_subdirectory(analysis)
add_subdirectory(input)
add_subdirectory(wave)
add_subdirectory(check)
add_subdirectory(pipeline)

# The window's side, which never does.
add_subdirectory(client)
add_subdirectory(diff)
add_subdirectory(layout)
