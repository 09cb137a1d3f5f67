// Runs what `llc` runs: the target's whole pipeline or, on a MIR file, the machine passes named.
#pragma once

#include "core/pipeline/recorder.h"

namespace lanescope {

llvm::Error runLlcPipeline(Program& program, const Options& options, Recorder& recorder, Channel& channel);

} // namespace lanescope
