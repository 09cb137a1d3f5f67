# The parsers are compiled again here, because only the fuzzers can link code with coverage counters.
function(lanescope_fuzzer name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/core/)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp ${ARGN})
  target_compile_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${name}_fuzzer PRIVATE lanescope_replay PkgConfig::zstd)
  set_target_properties(${name}_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
endfunction()

lanescope_fuzzer(log dump/dump_reader.cpp dump/listing.cpp dump/printed_claims.cpp replay/dump_observer.cpp
  replay/dumped_module.cpp diff/block_matching.cpp diff/instruction_keys.cpp model/code_text.cpp)
lanescope_fuzzer(run_lines input/run_lines.cpp input/run_options.cpp input/pasted_text.cpp input/pass_names.cpp)
lanescope_fuzzer(wire model/wire.cpp model/trace.cpp model/snapshot.cpp model/lines.cpp model/wording.cpp)
