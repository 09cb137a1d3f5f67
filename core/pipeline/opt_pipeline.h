// Runs a pipeline written as for `opt -passes`.
#pragma once

#include "core/pipeline/recorder.h"

namespace lanescope {

llvm::Error runOptPipeline(Program& program, const Options& options, Recorder& recorder, Channel& channel);

} // namespace lanescope
