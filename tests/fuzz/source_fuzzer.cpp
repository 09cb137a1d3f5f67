// C++ with clang's errors in it, which a zero byte parts, and a compiler's command line.
#include "core/engine/frontend/compile_flags.h"
#include "core/engine/frontend/precompiled_headers.h"
#include "core/engine/frontend/skipped_code.h"
#include "core/engine/input/llvm_setup.h"

#include <llvm/ADT/StringExtras.h>

using namespace lanescope;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    [[maybe_unused]] static const bool once = (registerLlvm(), true);
    const auto [text, said] = llvm::StringRef(data, size).split('\0');
    preambleOf(text);
    std::vector<ClangError> errors = readErrors(said);
    for (ClangError& error : errors)
        for (SourceLocation& place : error.places)
            place.path = SkippedCode::mainFile;
    SkippedCode skipped({"input", text.str()});
    for (int round = 0; round < 3; ++round)
        skipped.skip(errors);
    if (const llvm::StringRef left = skipped.texts().at(SkippedCode::mainFile);
        left.size() != text.size() || left.count('\n') != text.count('\n'))
        std::abort();

    Options options;
    takeCompilerFlags(llvm::to_vector_of<std::string>(llvm::split(said, ' ')), "/none", options);
    for (const llvm::StringRef flag : options.clangFlags)
        if (flag.starts_with("@") || flag.starts_with("-fplugin") || flag.starts_with("-load") ||
            flag.starts_with("-B"))
            std::abort();
    return 0;
}
