// Chooses the inputs on which a function's steps are compared.
#pragma once

#include "core/engine/check/input_pool.h"

namespace lanescope::check {

/// How many steps the inputs are for. With only one, far more of them can be afforded.
enum class Steps : std::uint8_t { Many, One };

/// Varies what `given` leaves open, which has to fit the signature.
Inputs searchInputs(const exec::ir::Executable& original, const exec::Signature& signature,
                    const WaveInput& given, Steps steps);

} // namespace lanescope::check
