// What is too large to work on. docs/limits.md states these.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace lanescope {

constexpr std::size_t maxBlocks = 200'000;

/// LLVM's parser recurses once for each open bracket.
llvm::Error checkBrackets(llvm::StringRef text);
/// The module is valid.
llvm::Error checkSizes(llvm::Module& module);
llvm::Error checkBlockCount(llvm::StringRef function, std::size_t blocks);
/// Holds for the engine and for the tools that it starts.
void limitMemory();

} // namespace lanescope
