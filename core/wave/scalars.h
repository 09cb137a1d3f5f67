// Types as lists of scalars, and scalars as numbers and text.
#pragma once

#include "core/wave/executable.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/IR/DataLayout.h>

#include <cmath>

namespace lanescope::wave {

/// Nothing for a type that the interpreter does not have, or that is too large for registers.
std::optional<Scalars> scalarsOf(llvm::Type& type, const llvm::DataLayout& layout);

const llvm::fltSemantics& semanticsOf(Scalar type);
/// One of `llvm::FPClassTest`.
unsigned classOf(Word word, Scalar type);
bool isNan(Word word, Scalar type);
double toDouble(Word word, Scalar type);
Word fromDouble(double real, Scalar type);

/// Both leave out a NaN, and take -0 for less than 0.
template <typename Real>
Real lesser(Real a, Real b) {
    return std::isnan(a) || b < a || (a == b && std::signbit(b)) ? b : a;
}
template <typename Real>
Real greater(Real a, Real b) {
    return -lesser(-a, -b);
}

LaneValues::Kind kindOf(Scalar type);
/// The word as `LaneValues` holds it.
Word shownWord(Word word, Scalar type);
std::string format(Word word, Scalar type, bool isPoison = false);

} // namespace lanescope::wave
