// A workspace stands for its kernel, and gives each option that the command line leaves open.
#pragma once

#include "app/commands/invocation.h"

#include <QCommandLineParser>

namespace lanescope {

/// Replaces the invocation's workspaces by their kernels. Returns what is wrong, if anything is.
QString openWorkspaces(const QCommandLineParser& parser, Invocation& invocation);

/// What the window is to show of a workspace, or what is to be written into a new one.
SavedView viewOf(const Invocation& invocation, SavedView view);

} // namespace lanescope
