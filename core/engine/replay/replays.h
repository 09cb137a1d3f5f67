// The sources of steps that have run elsewhere.
#pragma once

#include "core/engine/analysis/claims.h"
#include "core/engine/binary/finished_code.h"
#include "core/engine/pipeline/channel.h"
#include "core/engine/pipeline/step_listener.h"

#include <llvm/Target/TargetMachine.h>

namespace lanescope {

/// May give null.
using CreateListener =
    std::function<std::unique_ptr<StepListener>(const llvm::TargetMachine&, bool isMir, ClaimsOf)>;

/// Each ends the engine, unless it gives an error.
llvm::Error replayLog(const Request& request, Opened opened, const CreateListener& createListener,
                      Channel& channel);
llvm::Error replayFinished(const Request& request, Opened opened, binary::FinishedCode& code,
                           StepListener* listener, Channel& channel);
llvm::Error replayBuild(const Request& request, Opened opened, const CreateListener& createListener,
                        Channel& channel);

} // namespace lanescope
