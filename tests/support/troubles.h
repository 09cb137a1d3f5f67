// Passes that crash, give up, hang or miscompile, on any release of LLVM.
#pragma once

#include "core/model/request.h"

#include <QString>

namespace lanescope::test {

/// sink, and then LLVM's own pass for testing crashes.
Options crashingOptions();
/// sink, and then pgo-instr-use, which waits for a profile from a pipe that nobody writes to.
Options hangingOptions();
/// The linked LLVM, except that its dumps have this edit of sed from the pass `sink` on. By default, that
/// makes `faultyKernel` hang.
QString faultyBuild(const QByteArray& edit = R"(s/\[ %half, %loop \]/[ %rest, %loop ]/)");
QString faultyKernel();
Options faultyOptions();
/// A kernel on which instruction selection ends with a fatal error.
QString unselectableKernel();

} // namespace lanescope::test
