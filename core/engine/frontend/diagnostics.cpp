#include "core/engine/frontend/diagnostics.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope {
namespace {

using llvm::StringRef;

/// "path:3:14", or "path:3" for an include.
std::optional<SourceLocation> placeIn(StringRef text, bool hasColumn) {
    SourceLocation place{.column = 1};
    for (int* number : {hasColumn ? &place.column : nullptr, &place.line}) {
        const auto [rest, last] = text.rsplit(':');
        if (number && (!llvm::to_integer(last, *number) || *number < 1))
            return std::nullopt;
        text = number ? rest : text;
    }
    place.path = text;
    return place;
}

} // namespace

std::vector<ClangError> readErrors(StringRef diagnostics) {
    std::vector<ClangError> errors;
    std::vector<SourceLocation> includes; // printed only when they change
    std::ptrdiff_t includesOfError = 0;
    bool followsError = false;
    bool areIncludesNew = false;
    for (StringRef line : llvm::split(diagnostics, '\n')) {
        if (line.consume_front("In file included from ")) {
            if (!std::exchange(areIncludesNew, true))
                includes.clear();
            if (const auto place = placeIn(line.rtrim(':'), false))
                includes.insert(includes.begin(), *place);
            continue;
        }
        areIncludesNew = false;
        const auto [where, said] = line.split(": ");
        const auto [level, message] = said.split(": ");
        const auto place = placeIn(where, true);
        if (line.starts_with(" ") || (!place && !where.starts_with("clang") && where != "error"))
            continue;
        if (level == "note") {
            if (followsError && place &&
                (message.ends_with("requested here") || message.starts_with("called by")))
                errors.back().places.insert(errors.back().places.end() - includesOfError, *place);
            continue;
        }
        followsError = level.ends_with("error") || where == "error";
        if (followsError)
            errors.push_back({(where == "error" ? said : message).str()});
        includesOfError = followsError && place ? std::ssize(includes) : 0;
        if (followsError && place) {
            errors.back().places.push_back(*place);
            llvm::append_range(errors.back().places, includes);
        }
    }
    return errors;
}

} // namespace lanescope
