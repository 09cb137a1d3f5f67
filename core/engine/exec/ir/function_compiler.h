// Lowers the blocks, edges and instructions of one function.
#pragma once

#include "core/engine/exec/ir/linker.h"

namespace lanescope::exec::ir {

void compileFunction(Linker& linker, llvm::Function& source, Function& target);

} // namespace lanescope::exec::ir
