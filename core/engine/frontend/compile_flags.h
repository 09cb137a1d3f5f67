// Takes the flags of a source from its build. The compiler that these name is never run.
#pragma once

#include "core/model/request.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

namespace lanescope {

/// Adds to `options` those of a compiler's words that shape the code. Paths are relative to `folder`.
void takeCompilerFlags(llvm::ArrayRef<std::string> words, const std::string& folder, Options& options);

/// From the command or the file that `options` name, else from a crash reproducer's script or a
/// `compile_commands.json` near the source.
llvm::Error addBuildFlags(const std::string& sourcePath, Options& options, std::vector<std::string>& notes);

} // namespace lanescope
