// Runs a pipeline written as for `opt -passes`.
#pragma once

#include "core/engine/pipeline/order_inside.h"
#include "core/engine/pipeline/recorder.h"

namespace lanescope {

/// `order` may be null.
llvm::Error runOptPipeline(Program& program, const std::string& typed, OrderInside* order, Recorder& recorder,
                           Channel& channel);

} // namespace lanescope
