// Tells which processor has what some code needs, where the default one lacks it.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace lanescope {

/// For clang's way of asking, in which "a,b" needs both and "a|b" either. Empty if no processor has them.
std::string processorWithFeatures(llvm::StringRef features);

/// Advice to the user if an intrinsic of the IR, all by itself, compiles only for another processor.
std::string adviceOnIntrinsics(llvm::StringRef ir, const std::string& triple, const std::string& processor);

} // namespace lanescope
