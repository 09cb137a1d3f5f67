// Turns the text of a machine function into what the interpreter runs.
#pragma once

#include "core/engine/exec/machine/executable.h"

namespace lanescope::exec::machine {

/// Of a variable or a function, by its name.
using AddressOf = llvm::function_ref<Word(llvm::StringRef)>;

/// `function` has its name, its symbol and its subtarget. What cannot be run stops only the wave that reaches
/// it.
SharedFunction compile(Function function, std::shared_ptr<const MachineText> text, AddressOf addressOf);

} // namespace lanescope::exec::machine
