// The jobs that run waves: at chosen steps for someone to watch, or at every step to check it.
#pragma once

#include "core/input/program.h"
#include "core/pipeline/channel.h"
#include "core/pipeline/step_listener.h"

namespace lanescope {

std::unique_ptr<StepListener> createRunner(Program& program, const Request& request, Channel& channel);
std::unique_ptr<StepListener> createChecker(Program& program, const Request& request, Channel& channel);

} // namespace lanescope
