# What it takes to link the engine anew with a patch: its objects, and the facts of its LLVM.
# Call it when the engine's libraries are the only ones so far.
function(lanescope_engine_kit)
  set(folder ${PROJECT_BINARY_DIR}/lib/lanescope)
  get_property(objects GLOBAL PROPERTY LANESCOPE_LIBRARIES)
  list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
  add_library(engine-kit STATIC ${PROJECT_SOURCE_DIR}/app/engine_main.cpp ${objects})
  target_link_libraries(engine-kit PUBLIC lanescope_engine)
  set_target_properties(engine-kit PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${folder})
  file(GENERATE OUTPUT ${folder}/kit.json CONTENT "{
  \"version\": \"${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}.${LLVM_VERSION_PATCH}\",
  \"tools\": \"${LLVM_TOOLS_BINARY_DIR}\",
  \"libraries\": \"${LLVM_LIBRARY_DIR}\",
  \"includes\": \"${LLVM_INCLUDE_DIRS}\",
  \"assertions\": $<IF:$<BOOL:${LLVM_ENABLE_ASSERTIONS}>,true,false>,
  \"rtti\": $<IF:$<BOOL:${LLVM_ENABLE_RTTI}>,true,false>,
  \"compiler\": \"${CMAKE_CXX_COMPILER}\",
  \"flags\": \"${CMAKE_CXX_FLAGS}\"
}
")
endfunction()
