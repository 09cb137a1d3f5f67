// From text to instructions. What cannot be read stops only the wave that reaches it.
#pragma once

#include "core/engine/exec/machine/instruction.h"
#include "core/engine/exec/machine/subtarget.h"

namespace lanescope::exec::machine {

Code readAssembly(std::shared_ptr<const MachineText> text, const Subtarget& subtarget);
Code readMir(std::shared_ptr<const MachineText> text, const Subtarget& subtarget);

/// Turns an instruction that has MIR's explicit operands, and its `opcode`, into the common form.
void arrangeMirOperands(Instruction& instruction, const Subtarget& subtarget);

/// "v_add_u32" for "v_add_nc_u32_e32", and for "V_ADD_U32_e64".
std::string nameOfMnemonic(llvm::StringRef mnemonic, const Subtarget& subtarget);
std::string nameOfOpcode(llvm::StringRef opcode);

/// At each separator that is outside all brackets and quotes. The pieces are trimmed, and none is empty.
llvm::SmallVector<llvm::StringRef, 8> splitOutsideBrackets(llvm::StringRef text, char separator);

/// The digits of a decimal or hexadecimal number, with any sign, as 64 bits.
std::optional<std::int64_t> integerIn(llvm::StringRef text);

} // namespace lanescope::exec::machine
