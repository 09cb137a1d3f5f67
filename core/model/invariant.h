// Assertions. They are cheap, so every build has them. LLVM's own stay off, as its library is built without.
#pragma once

#include <source_location>

namespace lanescope {

[[noreturn]] void reportBrokenInvariant(const char* what, std::source_location where);

/// `what` says what has to hold.
inline void invariant(bool holds, const char* what,
                      std::source_location where = std::source_location::current()) {
    if (!holds) [[unlikely]]
        reportBrokenInvariant(what, where);
}

} // namespace lanescope
