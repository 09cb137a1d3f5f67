// Machine code as the reference: for MIR that has no IR to stand for it, and for results that the IR leaves
// to rounding.
#pragma once

#include "core/engine/check/input_pool.h"
#include "core/engine/exec/machine/executable.h"

namespace lanescope::check {

/// What depends on a register that nothing has written is open.
Reference runAsReference(exec::machine::Executable executable, const exec::Launch& launch, exec::Rules rules);
/// Opens in `outcome` what is indefinite in another run on the same input.
void openLike(exec::Outcome& outcome, exec::Outcome& other);

/// Runs it on the verdict's inputs, or on some of its own, and describes in the verdict what those cover.
std::deque<TestInput> takeAsReference(const exec::machine::Executable& executable,
                                      const exec::Signature& signature, const WaveInput& given,
                                      Verdict& verdict);

} // namespace lanescope::check
