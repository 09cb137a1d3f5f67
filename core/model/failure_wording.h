// The words for where a run is, and for why it ended early.
#pragma once

#include "core/model/trace.h"

namespace lanescope {

/// "structurizecfg on k".
std::string describe(const Trace& trace, const Progress& progress);
/// One line that says what failed and where.
std::string headline(const Trace& trace, const Failure& failure);
/// The headline and what goes under it.
std::string describe(const Trace& trace, const Failure& failure);
/// What goes under the headline: LLVM's message, or the source line with a caret. May be empty.
std::string details(const Failure& failure);

} // namespace lanescope
