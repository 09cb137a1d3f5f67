// The formats of the elements that matrix, dot and conversion instructions pack into dwords.
#pragma once

#include "core/engine/exec/scalar.h"

#include <llvm/ADT/StringRef.h>

namespace lanescope::exec {

struct NumberFormat {
    /// By AMD's names: "f16", "bf8", "fp4", "i8". gfx942 has floats of eight bits of its own, with no -0.
    static std::optional<NumberFormat> named(llvm::StringRef name, bool isGfx942);

    double decode(Word word) const;
    /// To the nearest.
    Word encode(double real) const;

    const llvm::fltSemantics* semantics = nullptr; ///< Null for an integer.
    int bits = 0;
    bool isSigned = true;
};

} // namespace lanescope::exec
