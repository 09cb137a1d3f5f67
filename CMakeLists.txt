cmake_minimum_required(VERSION 4.4)
project(Lanescope VERSION 0.1.0 LANGUAGES C CXX) # LLVM's package probes the C compiler

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Lanescope needs GCC 16 or later, and this is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # moc needs no library built
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
option(LANESCOPE_ENGINE_ONLY "Build only lanescope-engine, against any LLVM and without Qt" OFF)
option(LANESCOPE_FUZZ "Build the libFuzzer programs" OFF)
if(NOT LANESCOPE_ENGINE_ONLY) # a newer LLVM deprecates things
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-sign-compare)
add_compile_options(-fno-semantic-interposition) # or GCC inlines little in position-independent code
add_link_options(LINKER:--as-needed)
add_compile_definitions(QT_NO_KEYWORDS)
include_directories(${PROJECT_SOURCE_DIR})

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

include(cmake/libraries.cmake)

# The programs find what comes with them beside their own folder, in the build tree as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/lanescope)
set(bundled_folders examples include lessons)
foreach(folder ${bundled_folders})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/${folder} ${PROJECT_BINARY_DIR}/share/lanescope/${folder} SYMBOLIC)
endforeach()

if(NOT LANESCOPE_ENGINE_ONLY)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Concurrent)
endif()
add_subdirectory(core)
add_executable(lanescope-engine app/engine_main.cpp)
target_link_libraries(lanescope-engine PRIVATE lanescope_engine)
lanescope_forbid(lanescope_engine "Qt6::|/core/client")
if(LANESCOPE_ENGINE_ONLY)
  return()
endif()

add_subdirectory(views)
add_subdirectory(app)
lanescope_forbid(lanescope_window /core/engine)
foreach(library reduce explain layout generator export commands)
  lanescope_forbid(lanescope_${library} Qt6::Widgets)
endforeach()
lanescope_check_includes()
add_subdirectory(resources/packaging)

if(LANESCOPE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
