// Finds the statement and the declarations around a place in C++, by its brackets alone.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace lanescope {

struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    llvm::StringRef of(llvm::StringRef text) const { return text.slice(begin, end); }
    bool operator==(const Span&) const = default;
};

/// The text with spaces for its comments, literals and directives.
std::string bareCode(llvm::StringRef text);

struct Surroundings {
    Span declaration;              ///< The one that stands in a namespace or in the file.
    std::optional<Span> member;    ///< The one that stands in the innermost class.
    std::optional<Span> body;      ///< Of the function, without its braces.
    std::optional<Span> statement; ///< The innermost one, in that body.
};

/// `code` is bare.
Surroundings surroundingsOf(llvm::StringRef code, std::size_t offset);

} // namespace lanescope
