#pragma once

#include "core/model/snapshot.h"

#include <llvm/ADT/StringRef.h>

namespace lanescope {

/// Replaces the text of a machine function by its assembly, block by block.
void replaceByAssembly(llvm::StringRef assembly, LineWriter& lines, Snapshot& snapshot);

} // namespace lanescope
