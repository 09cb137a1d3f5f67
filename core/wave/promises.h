// What attributes, metadata and flags promise of a value. Passes rely on that and made-up inputs know nothing
// of it, so in a strict run a value that breaks a promise is poison.
#pragma once

#include "core/wave/builder.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace lanescope::wave {

void keepPromises(Builder& builder, const llvm::Argument& argument);
/// Gives the slots that stand for its result from then on.
Slots keepPromises(Builder& builder, const llvm::Instruction& instruction, Slots slots);
/// Gives the slots to return.
Slots keepPromises(Builder& builder, const llvm::ReturnInst& exit);

/// As a set of `llvm::FPClassTest`.
unsigned classesRuledOutBy(llvm::FastMathFlags flags);
/// Poisons `result` where `tested` is of one of the classes.
void ruleOutClasses(Builder& builder, Slot result, Slot tested, Scalar type, unsigned classes);

} // namespace lanescope::wave
