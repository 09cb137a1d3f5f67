// Says what is wrong with IR, bitcode or MIR that does not parse.
#pragma once

#include <llvm/Support/Error.h>
#include <llvm/Support/SourceMgr.h>

namespace lanescope {

bool isBitcode(llvm::StringRef bytes);

/// LLVM's message at its place, with the likely cause where the message does not name it.
llvm::Error refuseUnparsed(const std::string& path, llvm::StringRef content,
                           const llvm::SMDiagnostic& diagnostic);

} // namespace lanescope
