// What attributes, metadata and flags say of a value. Passes rely on that and random inputs know nothing of
// it, so in a reference a value that breaks an annotation is poison.
#pragma once

#include "core/engine/exec/ir/builder.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace lanescope::exec::ir {

void applyAnnotations(Builder& builder, const llvm::Argument& argument);
/// Gives the slots that stand for its result from then on.
Slots applyAnnotations(Builder& builder, const llvm::Instruction& instruction, Slots slots);
/// Gives the slots to return.
Slots applyAnnotations(Builder& builder, const llvm::ReturnInst& exit);

/// Poison as a `noundef` argument of a call is undefined behaviour.
void requireDefinedArguments(Builder& builder, const llvm::Instruction& instruction);

/// As a set of `llvm::FPClassTest`.
unsigned classesRuledOutBy(llvm::FastMathFlags flags);
/// Poisons `result` where `tested` is of one of the classes.
void ruleOutClasses(Builder& builder, Slot result, Slot tested, Scalar type, unsigned classes);

} // namespace lanescope::exec::ir
