// The shell command with which LLVM's own tools reproduce a step.
#pragma once

#include "core/model/request.h"
#include "core/model/trace.h"

#include <QString>

namespace lanescope {

QString llvmCommand(const QString& path, const Options& options, const Trace& trace,
                    const FunctionTrace& function, int step);
/// What follows "RUN:" in a test of LLVM's that takes its file through the whole pipeline.
QString litCommand(const Options& options, const Opened& opened);

} // namespace lanescope
