// Parsing a large module takes longer than compiling one of its functions up to the structurizer.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace lanescope {

/// An internal function that nothing uses is dropped, skipped or crashed on, so compiling keeps a user of it.
enum class ExcerptUse : std::uint8_t { Reading, Compiling };

/// IR as LLVM prints it, less the definitions that the function does not mention, directly or through others.
/// With no name, that is the first kernel. Text that is laid out in any other way comes back whole.
std::string excerptFor(llvm::StringRef text, llvm::StringRef function, ExcerptUse use);

} // namespace lanescope
