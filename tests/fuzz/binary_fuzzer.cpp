// Code objects, what holds them, and listings.
#include "core/engine/binary/finished_code.h"
#include "core/engine/binary/readers.h"
#include "core/engine/input/llvm_setup.h"
#include "core/model/source_signs.h"

#include <llvm/IR/Verifier.h>

using namespace lanescope;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    [[maybe_unused]] static const bool once = (registerLlvm(), true);
    Source source{"input", {data, size}, Source::Kind::Binary};
    if (!looksLikeBinary(source.bytes) && binary::isListing(source.bytes))
        source.kind = Source::Kind::Assembly;
    const auto code = llvm::expectedToOptional(binary::FinishedCode::open(source, {}));
    for (const binary::Address function : code ? (*code)->functions() : std::vector<binary::Address>())
        if (const auto stub = llvm::expectedToOptional((*code)->stubOf(function));
            stub && llvm::verifyFunction(*stub->function, &llvm::errs()))
            std::abort();
    return 0;
}
