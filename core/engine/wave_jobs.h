// The jobs that run waves: at chosen steps for someone to watch, at every step to check it, at the last for
// its figures, and on two inputs to contrast them.
#pragma once

#include "core/input/program.h"
#include "core/pipeline/channel.h"
#include "core/pipeline/step_listener.h"
#include "core/wave/compiler.h"
#include "core/wave/launch.h"

namespace lanescope {

struct WaveJob {
    const Request& request;
    Channel& channel;
    const llvm::TargetMachine& machine;
    bool isMir;
    wave::ClaimsOf claimsOf;
};

constexpr const char* unreadableIr = "the linked LLVM cannot read this IR";

std::unique_ptr<StepListener> createRunner(const WaveJob& job);
std::unique_ptr<StepListener> createChecker(const WaveJob& job);
std::unique_ptr<StepListener> createMeasurer(const WaveJob& job);
llvm::Expected<std::unique_ptr<StepListener>> createContraster(const WaveJob& job);

/// Of the given arguments, those that the function has.
WaveInput inputFor(const wave::Signature& signature, WaveInput given);

} // namespace lanescope
