// Passes that crash, give up, hang or miscompile, on any release of LLVM.
#pragma once

#include "core/model/request.h"

#include <QString>

namespace lanescope::test {

/// sink, and then LLVM's own pass for testing crashes.
Options crashingOptions();
/// sink, and then pgo-instr-use, which waits for a profile from a pipe that nobody writes to.
Options hangingOptions();
/// The linked LLVM, except that its dumps are edited so that the pass `sink` makes `faultyKernel` hang.
QString faultyBuild();
QString faultyKernel();
Options faultyOptions();
/// The linked LLVM, except that `sed` edits its dumps from this machine pass on, and its assembly.
Options withMachineFault(const QByteArray& pass, const QByteArray& editOfMir,
                         const QByteArray& editOfAssembly);
/// A kernel on which instruction selection ends with a fatal error.
QString unselectableKernel();

} // namespace lanescope::test
