// The commands that need no window.
#pragma once

#include "app/commands/invocation.h"

namespace lanescope {

ExitCode runSteps(const Invocation& invocation);
ExitCode runShow(const Invocation& invocation);
ExitCode runRender(const Invocation& invocation);
ExitCode runWave(const Invocation& invocation);
ExitCode runProfile(const Invocation& invocation);
ExitCode runCheck(const Invocation& invocation);
ExitCode runReduce(const Invocation& invocation);
ExitCode runHunt(const Invocation& invocation);
ExitCode runCompare(const Invocation& invocation);
ExitCode runExplain(const Invocation& invocation);
ExitCode runBuildEngine(const Invocation& invocation);

/// Compiles in any patch, or follows a rebuilt LLVM, so that progress, notes and errors are given once.
/// Returns false after reporting an error.
bool prepareEngines(const Invocation& invocation);

/// Whether the command will paint with Qt's fonts, and so needs a `QGuiApplication`.
bool needsFonts(const Invocation& invocation);

} // namespace lanescope
