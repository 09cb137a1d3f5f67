# The parsers are compiled again here, because only the fuzzers can link code with coverage counters.
function(lanescope_fuzzer name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/core/)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp ${ARGN})
  target_compile_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  # The libraries have these files too, in one object with others. The first definition counts.
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer LINKER:--allow-multiple-definition)
  target_link_libraries(${name}_fuzzer PRIVATE lanescope_replay lanescope_frontend PkgConfig::zstd)
  set_target_properties(${name}_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
endfunction()

lanescope_fuzzer(binary engine/binary/code_object.cpp engine/binary/containers.cpp engine/binary/function_code.cpp
  engine/binary/kernels.cpp engine/binary/listing.cpp engine/binary/read.cpp engine/binary/stub_arguments.cpp
  engine/binary/stubs.cpp)
lanescope_fuzzer(source engine/frontend/compile_flags.cpp engine/frontend/cpp_outline.cpp engine/frontend/diagnostics.cpp
  engine/frontend/precompiled_headers.cpp engine/frontend/skipped_code.cpp)
lanescope_fuzzer(log engine/dump/dump_reader.cpp engine/dump/listing.cpp engine/dump/printed_claims.cpp
  engine/replay/dump_watcher.cpp engine/replay/dumped_module.cpp model/matching/block_matching.cpp
  model/matching/instruction_keys.cpp model/code_text.cpp)
lanescope_fuzzer(run_lines engine/input/run_lines.cpp engine/input/run_options.cpp engine/input/pasted_text.cpp
  engine/input/pass_names.cpp)
lanescope_fuzzer(wire model/wire.cpp model/trace.cpp model/snapshot.cpp model/lines.cpp model/wording.cpp)
lanescope_fuzzer(workspace client/workspace/enclosures.cpp client/workspace/trust.cpp client/workspace/view_json.cpp
  client/workspace/workspace_file.cpp ../views/paint/drawing.cpp)
target_link_libraries(workspace_fuzzer PRIVATE lanescope_workspace lanescope_export)
