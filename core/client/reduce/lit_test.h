// Makes a test in LLVM's style of code that has a finding.
#pragma once

#include "core/model/events.h"

#include <QByteArray>

namespace lanescope {

/// `output` is what LLVM prints for it today, with `stopOption`. The test fails for as long as it prints that
/// code.
QByteArray litTestOf(const Shrunk& shrunk, const Options& options, const Opened& opened,
                     const std::string& stopOption, const std::string& output);

} // namespace lanescope
