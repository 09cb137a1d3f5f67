// Machine code as the reference, for MIR that has no IR to stand for it.
#pragma once

#include "core/engine/check/input_pool.h"
#include "core/engine/exec/machine/executable.h"

namespace lanescope::check {

/// Runs it on the verdict's inputs, or on some of its own, and describes in the verdict what those cover.
std::deque<TestInput> takeAsReference(exec::machine::Executable executable, const exec::Signature& signature,
                                      const WaveInput& given, Verdict& verdict);

} // namespace lanescope::check
