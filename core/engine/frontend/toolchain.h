// Clang, HIP's headers and the device libraries, and the words that make clang use them.
#pragma once

#include "core/model/request.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

namespace lanescope {

using Words = std::vector<std::string>;

enum class Language : std::uint8_t { OpenCl, Hip, Cuda, Preprocessed };

Language languageOf(const Source& source);

struct Toolchain {
    static llvm::Expected<Toolchain> find(Language language, const Options& options, Words& notes);

    /// Clang, with all but its input, its output and the flags that name folders of headers.
    Words command;
    Words headerFolders;
    /// The header that every HIP and CUDA source gets first.
    std::string prelude;
    std::string rocm;
};

} // namespace lanescope
