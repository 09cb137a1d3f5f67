#pragma once

#include "core/engine/analysis/machine_text.h"

namespace lanescope {

/// Replaces the text of a machine function by its assembly, block by block.
void replaceByAssembly(const MachineText& assembly, LineWriter& lines, Snapshot& snapshot);

} // namespace lanescope
