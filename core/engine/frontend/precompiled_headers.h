// HIP's headers take clang a second, and a kernel's own code a tenth of that. So they are precompiled.
#pragma once

#include "core/engine/frontend/toolchain.h"

namespace lanescope {

/// The text as far as it has only comments and `#include <...>`, which most edits leave alone.
llvm::StringRef preambleOf(llvm::StringRef text);

class PrecompiledHeader {
public:
    /// Of `command`'s prelude, followed by `preamble`.
    PrecompiledHeader(Words command, llvm::StringRef preamble);

    /// The flags with which clang uses it, or none if it has not been made.
    Words flags() const;
    /// Has it made for the next time. Nothing waits for that.
    void make() const;
    /// For one that is out of date.
    void discard() const;

private:
    Words command_;
    std::string preamble_;
    std::string path_; ///< Without a suffix. Empty if the user has no cache.
};

} // namespace lanescope
