// Searches in dumps. `StringRef::find` builds a table for each search, and is slower on long text.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstring>

namespace lanescope {

inline std::size_t positionOf(llvm::StringRef text, llvm::StringRef what, std::size_t from = 0) {
    const llvm::StringRef rest = text.substr(from);
    const void* found = rest.empty() ? nullptr : memmem(rest.data(), rest.size(), what.data(), what.size());
    return found ? static_cast<const char*>(found) - text.data() : llvm::StringRef::npos;
}

inline bool has(llvm::StringRef text, llvm::StringRef what) {
    return positionOf(text, what) != llvm::StringRef::npos;
}

} // namespace lanescope
