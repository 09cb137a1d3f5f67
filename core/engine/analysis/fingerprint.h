// Tells whether a pass changed anything, at a small fraction of the cost of printing the function.
// Everything that a snapshot's text shows has to count here.
#pragma once

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/Function.h>

namespace lanescope {

/// Takes values by address, so it also differs when a pass replaces an instruction by its equal.
std::uint64_t quickFingerprint(const llvm::Function& function);
/// Takes values by position, as text does. Slower, so it is only asked when the quick one differs.
std::uint64_t exactFingerprint(const llvm::Function& function);
/// Takes operands by address, so it stays when unnamed values are renumbered.
std::uint64_t fingerprint(const llvm::Instruction& instruction);

std::uint64_t fingerprint(const llvm::MachineFunction& function);
/// Of a block's successors, live-ins and alignment.
std::uint64_t preambleFingerprint(const llvm::MachineBasicBlock& block);
std::uint64_t fingerprint(const llvm::MachineInstr& instruction, const llvm::MachineRegisterInfo& registers);

} // namespace lanescope
