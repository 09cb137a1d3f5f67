// Parsing a large module takes longer than compiling one of its functions up to the structurizer.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace lanescope {

/// IR as LLVM prints it, less the definitions that the function does not mention, directly or through others.
/// With no name, that is the first kernel. Text that is laid out in any other way comes back whole.
std::string excerptFor(llvm::StringRef text, llvm::StringRef function);

} // namespace lanescope
