// Runs a pipeline written as for `opt -passes`.
#pragma once

#include "core/pipeline/recorder.h"
#include "core/pipeline/order_inside.h"

namespace lanescope {

/// `order` may be null.
llvm::Error runOptPipeline(Program& program, const std::string& typed, OrderInside* order, Recorder& recorder, Channel& channel);

} // namespace lanescope
