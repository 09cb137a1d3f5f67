// Real passes that really crash, give up or hang.
#pragma once

#include "core/model/request.h"

#include <QString>

namespace lanescope::test {

/// sink, and then LLVM's own pass for testing crashes.
Options crashingOptions();
/// sink, and then pgo-instr-use, which waits for a profile from a pipe that nobody writes to.
Options hangingOptions();
/// A kernel on which instruction selection ends with a fatal error.
QString unselectableKernel();

} // namespace lanescope::test
