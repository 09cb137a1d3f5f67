// Unlike poison, `undef` does no harm where its bits are masked away, as SROA has them.
#pragma once

#include "core/engine/exec/ir/wave.h"

namespace lanescope::check {

/// A run that `expected` allows, if that is so with each bit of `undef` set and with it clear, and no
/// comparison sees such a bit. Without `expected`, the runs have to agree with each other.
std::optional<exec::Outcome> runWhateverUndefIs(const exec::ir::Executable& executable,
                                                const exec::Launch& launch, exec::Word budget,
                                                exec::Outcome* expected);

constexpr exec::Word someUndef = 0x5b5b5b5b5b5b5b5b;

/// The bits for `undef` in a run that someone watches. Where they would matter, it stays poison.
inline std::optional<exec::Word> harmlessUndef(const exec::ir::Executable& executable,
                                               const exec::Launch& launch, exec::Word budget) {
    return runWhateverUndefIs(executable, launch, budget, nullptr) ? std::optional(someUndef) : std::nullopt;
}

} // namespace lanescope::check
