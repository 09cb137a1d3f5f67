// The errors that clang prints.
#pragma once

#include "core/model/events.h"

#include <llvm/ADT/StringRef.h>

namespace lanescope {

struct ClangError {
    std::string message;
    /// Its own place, then those that led there: the requests for a template, or the includes. Empty for an
    /// error of the command line.
    std::vector<SourceLocation> places;
};

std::vector<ClangError> readErrors(llvm::StringRef diagnostics);

} // namespace lanescope
