// Which kind of instruction the target has called a source of divergence.
#pragma once

#include "core/model/snapshot.h"

#include <llvm/CodeGen/MachineInstr.h>
#include <llvm/IR/Instruction.h>

namespace lanescope {

DivergenceSource divergenceSourceOf(const llvm::Instruction& instruction);
DivergenceSource divergenceSourceOf(const llvm::MachineInstr& instruction);

} // namespace lanescope
