// Code as people paste it: inside a Markdown fence, or without the declarations that it needs.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace lanescope {

/// Keeps only the first fence that holds code, at its line numbers. Other text is left alone.
void unfence(std::string& text, std::vector<std::string>& notes);

/// Declarations for the global variables and functions that the IR uses and lacks, to go behind it. What
/// else is missing, LLVM's parser makes up under -allow-incomplete-ir.
std::string missingGlobals(llvm::StringRef ir);

/// Each leaves an empty line.
std::string withoutDebugRecords(llvm::StringRef ir);
/// Of those that clang names. Empty if all are defined.
std::string firstUndefinedType(llvm::StringRef ir);

} // namespace lanescope
