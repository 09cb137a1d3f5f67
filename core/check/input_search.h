// Chooses the inputs on which a function's steps are compared.
#pragma once

#include "core/wave/wave.h"

namespace lanescope::check {

struct Trial {
    wave::Launch launch;
    wave::Outcome expected;              ///< Of a strict run that finished.
    std::vector<wave::Meeting> meetings; ///< At the latest step.
};

struct Inputs {
    std::vector<Trial> trials;
    std::vector<bool> isTaken; ///< For each edge of the entry routine.
    std::string obstacle;      ///< What the last dropped input ran into.
    std::string unsupported;
};

/// Varies what `given` leaves open until the edges are covered as far as they will be. Gives an error
/// only if `given` does not fit the signature.
llvm::Expected<Inputs> searchInputs(const wave::Executable& original, const wave::Signature& signature,
                                    const WaveInput& given);

} // namespace lanescope::check
