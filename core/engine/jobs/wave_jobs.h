// The jobs that run waves: at chosen steps for someone to watch or to profile, at every step to check it, at
// the last for its metrics, and on two inputs to check their equivalence.
#pragma once

#include "core/engine/exec/ir/compiler.h"
#include "core/engine/exec/ir/read_signature.h"
#include "core/engine/input/program.h"
#include "core/engine/pipeline/channel.h"
#include "core/engine/pipeline/step_listener.h"

namespace lanescope {

struct WaveJob {
    const Request& request;
    Channel& channel;
    const llvm::TargetMachine& machine;
    bool isMir;
    ClaimsOf claimsOf;
    std::string_view packedRequest; ///< As it came, to be put to another engine.

    /// Of a log or of another build.
    bool readsDumps() const { return claimsOf != nullptr; }
};

constexpr const char* unreadableIr = "the linked LLVM cannot read this IR";

std::unique_ptr<StepListener> createRunner(const WaveJob& job);
std::unique_ptr<StepListener> createProfiler(const WaveJob& job);
std::unique_ptr<StepListener> createChecker(const WaveJob& job);
std::unique_ptr<StepListener> createMeasurer(const WaveJob& job);
llvm::Expected<std::unique_ptr<StepListener>> createEquivalenceCheck(const WaveJob& job);

/// Of what was given for several functions, the arguments that this one has, and the workgroup if it fits.
WaveInput inputFor(const exec::Signature& signature, WaveInput given);

} // namespace lanescope
