// The shell command with which LLVM's own tools reproduce a step.
#pragma once

#include "core/model/request.h"
#include "core/model/trace.h"

#include <QString>

namespace lanescope {

/// Where they cannot, it is a command of ours.
QString llvmCommand(const QString& path, const Trace& trace, const FunctionTrace& function, int step);
QString lanescopeCommand(const QString& verb, const QString& path, const Options& options,
                         const FunctionTrace& function);
/// What follows "RUN:" in a test of LLVM's that takes its file through the whole pipeline.
QString litCommand(const Options& options, const Opened& opened);

} // namespace lanescope
