#include "core/engine/input/input_error.h"

namespace lanescope {
namespace {

struct InputError : llvm::ErrorInfo<InputError> {
    static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM looks for this name

    explicit InputError(Failure content) : failure(std::move(content)) {}
    void log(llvm::raw_ostream& out) const override { out << failure.message; }
    std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

    Failure failure;
};

} // namespace

llvm::Error refuse(const llvm::Twine& message, std::optional<SourceLocation> location,
                   Failure::Remedy remedy) {
    return llvm::make_error<InputError>(Failure{.message = llvm::StringRef(message.str()).trim().str(),
                                                .location = std::move(location),
                                                .remedy = remedy});
}

Failure toFailure(llvm::Error error) {
    Failure failure;
    llvm::handleAllErrors(
        std::move(error), [&](const InputError& inputError) { failure = inputError.failure; },
        [&](const llvm::ErrorInfoBase& other) { failure.message = other.message(); });
    return failure;
}

std::string suggestion(llvm::StringRef typed, llvm::ArrayRef<std::string> known) {
    const std::string* nearest = nullptr;
    // In half edits, so that a completion wins a tie.
    unsigned best = (2 * std::max<unsigned>(3, typed.size() / 2)) - 1;
    for (const std::string& candidate : known) {
        const bool completes = typed.size() >= 4 && llvm::StringRef(candidate).contains_insensitive(typed);
        const unsigned edits = typed.edit_distance_insensitive(candidate, true, best);
        const unsigned distance = completes ? std::min(2 * edits - (edits > 0), 4U) : 2 * edits;
        if (distance < best) {
            best = distance;
            nearest = &candidate;
        }
    }
    return nearest ? "; did you mean '" + *nearest + "'?" : "";
}

} // namespace lanescope
