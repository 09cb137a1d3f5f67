// Chooses the inputs on which a function's steps are compared.
#pragma once

#include "core/engine/check/input_pool.h"

namespace lanescope::check {

enum class Effort : std::uint8_t {
    Little, ///< The first few seeds, and no search.
    Usual,
    ForOneStep, ///< Far more inputs can be afforded than for a pipeline.
};

/// Varies what `given` leaves open, which has to fit the signature.
Inputs searchInputs(const exec::ir::Executable& original, const exec::Signature& signature,
                    const WaveInput& given, Effort effort);

} // namespace lanescope::check
