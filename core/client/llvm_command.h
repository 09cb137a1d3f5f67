// The shell command with which LLVM's own tools reproduce a step.
#pragma once

#include "core/model/request.h"
#include "core/model/trace.h"

#include <QString>

namespace lanescope {

QString llvmCommand(const QString& path, const Options& options, const Trace& trace,
                    const FunctionTrace& function, int step);

} // namespace lanescope
