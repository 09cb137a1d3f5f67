// What the RUN lines of a lit test say about its target. They are read, never executed.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace lanescope {

/// The first of each that the lines name; empty where they name none.
struct RunLineTarget {
    std::string triple;
    std::string processor;
};

RunLineTarget readRunLines(llvm::StringRef text);

} // namespace lanescope
