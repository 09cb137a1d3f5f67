// Cuts what -print-before-all, -print-after-all and -print-changed write into dumps, as it arrives.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <functional>
#include <optional>

namespace lanescope {

struct DumpHeader {
    enum class Kind : std::uint8_t { Start, Before, After, Unchanged, Ignored };

    Kind kind = Kind::After;
    std::string pass; ///< Empty where the header has only the title, or a class of the new pass manager.
    std::string title;
    std::string function; ///< Empty where the header does not say.
    bool isOnLoop = false;
    std::size_t length = 0; ///< Up to LLVM 19, code may follow on the same line.
};

/// `line` starts at its stars.
std::optional<DumpHeader> parseDumpHeader(llvm::StringRef line);

class DumpReader {
public:
    using Handler = std::function<void(const DumpHeader&, llvm::StringRef body)>;
    explicit DumpReader(Handler handler) : handler_(std::move(handler)) {}

    void feed(llvm::StringRef bytes);
    /// Hands over the last dump.
    void finish();
    /// Hands over the dump that has begun, for when the pass that it announces seems to hang.
    void flush();
    /// What follows the last header; with none, the whole text.
    llvm::StringRef tail() const { return llvm::StringRef(buffer_).substr(bodyStart_); }

private:
    Handler handler_;
    std::optional<DumpHeader> header_;
    std::string buffer_;
    std::size_t bodyStart_ = 0;
    std::size_t searched_ = 0;
};

} // namespace lanescope
