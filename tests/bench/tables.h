// The measurements. Each takes the folder of real kernels.
#pragma once

#include "tests/bench/table.h"

namespace lanescope::bench {

Table measureLayout(const QString& real);
Table measureRender(const QString& real);
Table measurePipeline(const QString& real);
Table measureWaves(const QString& real);
Table measureChecking(const QString& real);
Table measureMachineCode(const QString& real);
Table measureStart(const QString& real);
Table measureInteraction(const QString& real);
Table measureCompare(const QString& real);
Table measurePatching(const QString& real);
Table measureCommands(const QString& real);
Table measureProfiling(const QString& real);
Table measureHunting(const QString& real);
Table measureActions(const QString& real);
Table measureLogs(const QString& real);
Table measureEditing(const QString& real);
Table measureSources(const QString& real);
Table measureScaling(const QString& real);

// What needs a fresh process is done by starting the benchmark again in one of these roles.

/// Records every step as the window does, and prints the peak memory of both processes in KiB.
int recordEverything(const QString& path);
/// Runs a program and prints its peak memory in KiB.
int printPeakOf(const QStringList& command);
/// Opens the window as `lanescope` does, and ends the process once both graphs are painted.
int showFirstPicture(const QString& path, const QString& function, char** argv);

} // namespace lanescope::bench
