// Clang writes no IR for a source with any error, so host code that does not compile is taken out of copies.
//
// A statement is replaced by a call that only host code may make. Clang itself then tells if a kernel needed
// it, and what compiles in the end has all of its device code.
#pragma once

#include "core/engine/frontend/cpp_outline.h"
#include "core/engine/frontend/diagnostics.h"
#include "core/engine/frontend/toolchain.h"

#include <map>

namespace lanescope {

class SkippedCode {
public:
    /// Clang's name for the source.
    static constexpr const char* mainFile = "<stdin>";

    explicit SkippedCode(const Source& source);

    /// Takes out what the errors point at. Gives the error that stands in the way if that cannot help.
    std::optional<ClangError> skip(const std::vector<ClangError>& errors);

    /// By their paths, the source and those of its headers that were changed.
    std::map<std::string, llvm::StringRef> texts() const;
    bool lacksDeviceCode() const { return !deviceErrors_.empty(); }
    void describe(Words& notes) const;

private:
    struct Cut {
        Span span;
        ClangError cause;
    };
    struct File {
        std::string text; ///< Cuts keep each offset.
        std::string original;
        std::string code; ///< The original, but bare.
        std::vector<Cut> cuts;
    };
    File* fileAt(const std::string& path);
    std::optional<ClangError> skipOne(const ClangError& error, File& file, std::size_t offset);
    std::optional<ClangError> skipDeviceCode(const ClangError& cause, File& file, Span declaration);
    void cut(File& file, Span span, llvm::StringRef replacement, const ClangError& cause);
    std::string nameOf(const SourceLocation& place) const;

    std::string path_;
    std::map<std::string, File> files_;
    std::map<File*, std::size_t> oldCuts_; ///< How many were made before this round.
    Words headers_;
    Words hostErrors_;
    Words deviceErrors_;
    int launches_ = 0; ///< Of the cuts, those that had one.
};

} // namespace lanescope
