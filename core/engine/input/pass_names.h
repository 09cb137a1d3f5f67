// The names of the new pass manager's passes, which releases spell differently.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace lanescope {

/// The one pass of AMDGPU's over IR that is in neither llc's pipeline nor the new pass manager.
constexpr llvm::StringLiteral legacyOnlyPass = "amdgpu-rewrite-out-arguments";

/// From what `opt --print-passes` prints.
std::vector<std::string> passNamesIn(llvm::StringRef listing);
/// The linked LLVM's, with the target's own.
const std::vector<std::string>& optPassNames();
bool isOptPass(llvm::StringRef name);
/// The pipeline with each pass spelled as in `known`, where that has it in another spelling.
std::string respell(llvm::StringRef pipeline, llvm::ArrayRef<std::string> known);
/// "StructurizeCFGPass" is "structurizecfg".
std::string passNameOfClass(llvm::StringRef className);

/// As far as the linked LLVM knows.
bool isAnalysisByName(const std::string& pass);

} // namespace lanescope
