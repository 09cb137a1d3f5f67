#pragma once

#include "app/commands/invocation.h"

namespace lanescope {

/// Opens the window on what the command line asks for, and returns when it is closed.
ExitCode runWindow(const Invocation& invocation, int& argc, char** argv);

} // namespace lanescope
