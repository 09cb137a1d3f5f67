// MIR without what only LLVM's own bookkeeping needs.
#pragma once

#include "core/client/diff/step_diff.h"

namespace lanescope {

/// Leaves out `renamable`, `killed`, implicit operands and `liveins`.
Sides<Snapshot> withPlainMir(Sides<Snapshot> snapshots);

/// Of a line of MIR or assembly.
std::string_view opcodeIn(std::string_view line);

} // namespace lanescope
