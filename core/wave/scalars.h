// Types as lists of scalars, and scalars as numbers and text.
#pragma once

#include "core/wave/executable.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/IR/DataLayout.h>

namespace lanescope::wave {

/// Nothing for a type that the interpreter does not have, or that is too large for registers.
std::optional<Scalars> scalarsOf(llvm::Type& type, const llvm::DataLayout& layout);

const llvm::fltSemantics& semanticsOf(Scalar type);
double toDouble(Word word, Scalar type);
Word fromDouble(double real, Scalar type);

LaneValues::Kind kindOf(Scalar type);
/// The word as `LaneValues` holds it.
Word shownWord(Word word, Scalar type);
std::string format(Word word, Scalar type, bool isPoison = false);

} // namespace lanescope::wave
