// Keys for instructions that are known only as text.
#pragma once

#include "core/model/snapshot.h"

#include <functional>

namespace lanescope {

/// Sets each `Instruction::key` so that it stays when values, metadata and blocks are renumbered. Blocks
/// count by their identity.
void keyByText(Snapshot& snapshot, const std::function<std::string_view(int block, int instruction)>& textOf);

} // namespace lanescope
