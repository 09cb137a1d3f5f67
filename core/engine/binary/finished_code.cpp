#include "core/engine/binary/finished_code.h"

#include "core/engine/binary/readers.h"
#include "core/engine/input/functions.h"

#include <llvm/Demangle/Demangle.h>

namespace lanescope::binary {

llvm::Expected<std::unique_ptr<FinishedCode>> FinishedCode::open(const Source& source,
                                                                 const Options& options) {
    auto binary = read(source, options);
    if (!binary)
        return binary.takeError();
    // LLVM has dropped these two, which differ from gfx942 only in how they use their caches.
    if (binary->processor == "gfx940" || binary->processor == "gfx941")
        binary->processor = "gfx942";
    auto program = Program::loadTargetOf("", {.processor = binary->processor});
    if (!program)
        return program.takeError();
    return std::unique_ptr<FinishedCode>(new FinishedCode(std::move(*binary), std::move(*program)));
}

FinishedCode::FinishedCode(Binary binary, std::unique_ptr<Program> program)
    : binary_(std::move(binary)), program_(std::move(program)) {
    program_->module().getFunctionList().clear();
    for (const auto& [address, symbol] : binary_.symbols)
        if (symbol.isFunction && !symbol.isNameless && symbol.bytes.size() >= 4)
            byName_[symbol.name] = functions_.emplace_back(address);
}

std::optional<Address> FinishedCode::find(llvm::StringRef name) const {
    return byName_.contains(name) ? std::optional(byName_.lookup(name)) : std::nullopt;
}

FunctionInfo FinishedCode::describe(Address function) const {
    const Symbol& symbol = binary_.symbols.at(function);
    return {.name = symbol.name,
            .demangled = llvm::demangle(symbol.name),
            .isKernel = symbol.kernel.has_value(),
            .isInternal = symbol.isDuplicate || hasInternalName(symbol.name),
            .size = static_cast<int>(symbol.size)};
}

} // namespace lanescope::binary
