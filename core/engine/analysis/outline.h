// Counts and hashes that say what a pass did without printing or analysing the function.
#pragma once

#include "core/engine/analysis/identities.h"
#include "core/model/events.h"

namespace lanescope {

State outline(const llvm::Function& function, const Identities& identities);
State outline(const llvm::MachineFunction& function, const Identities& identities);

State outline(Level level, const std::vector<Block>& blocks);

} // namespace lanescope
