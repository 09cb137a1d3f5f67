// Runs a launch for someone to watch.
#pragma once

#include "core/engine/exec/machine/executable.h"

namespace lanescope::exec::machine {

WaveRun runAndReport(const Executable& executable, const Launch& launch);

/// A wide register is taken dword by dword.
llvm::SmallVector<Use, 2> piecesOf(const Use& use);
bool isLaneMask(const Use& use);
/// One lane of a register, or of its first two dwords.
Word valueIn(const Wave& wave, const Use& use, int lane);
/// What its instruction takes it for.
Scalar typeOf(const Use& use);

} // namespace lanescope::exec::machine
