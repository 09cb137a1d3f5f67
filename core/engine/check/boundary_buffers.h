// Random memory seldom gives one lane two boundary values at once, such as -128 and -1.
#pragma once

#include "core/engine/exec/signature.h"

namespace lanescope::check {

/// `start` with a few lanes, whose elements of up to three buffers of integers pair -1, the least and the
/// greatest in each way. Nothing if fewer than two such buffers are read and left open by `given`.
std::optional<WaveInput> withBoundaryPairs(WaveInput start, const exec::Signature& signature,
                                           const WaveInput& given);

} // namespace lanescope::check
