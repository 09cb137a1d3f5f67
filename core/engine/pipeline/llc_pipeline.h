// Runs what `llc` runs: the target's whole pipeline or, on a MIR file, the machine passes named.
#pragma once

#include "core/engine/pipeline/order_inside.h"
#include "core/engine/pipeline/recorder.h"

namespace lanescope {

/// `order` may be null.
llvm::Error runLlcPipeline(Program& program, const Options& options, OrderInside* order, Recorder& recorder,
                           Channel& channel);

} // namespace lanescope
