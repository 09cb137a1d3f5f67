// RUN lines, and what is done to pasted text.
#include "core/engine/input/excerpt.h"
#include "core/engine/input/llvm_setup.h"
#include "core/engine/input/pass_names.h"
#include "core/engine/input/pasted_text.h"
#include "core/engine/input/run_options.h"

using namespace lanescope;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    [[maybe_unused]] static const bool once = (registerLlvm(), true);
    std::string text(data, size);
    std::vector<std::string> notes;
    unfence(text, notes);
    missingGlobals(text);
    excerptFor(text, "", ExcerptUse::Compiling);
    const std::vector<RunLine> lines = readRunLines(text);
    targetOf(lines);
    Options options{.runLine = 1};
    llvm::consumeError(followRunLine(lines, options, notes));
    respell(options.passes, optPassNames());
    for (const std::string& option : options.llvmOptions)
        if (option.starts_with("-load") || option.starts_with("-exec") || !option.starts_with('-'))
            std::abort();
    return 0;
}
