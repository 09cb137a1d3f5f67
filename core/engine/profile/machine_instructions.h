// What a machine instruction is to a profile.
#pragma once

#include "core/engine/exec/machine/function.h"
#include "core/model/profile.h"

namespace lanescope::profile {

/// Nothing for a line that the processor would not issue.
std::optional<InstructionKind> kindOf(const exec::machine::InstructionInfo& info);

enum class BranchRole : std::uint8_t {
    None,
    Uniform, ///< The whole wave goes one way.
    Narrows, ///< It switches off the lanes that fail a condition, or that are done with a loop.
    Else,
};
BranchRole branchRoleOf(const exec::machine::Function& function, int instruction);

/// By block and instruction.
std::vector<std::vector<RegisterUse>> registerUsesOf(const exec::machine::Function& function);

} // namespace lanescope::profile
