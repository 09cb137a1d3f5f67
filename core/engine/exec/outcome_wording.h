// The words for the parts of an outcome.
#pragma once

#include "core/engine/exec/dispatch.h"

namespace lanescope::exec {

/// "lane 3", and "of wave 1" if the launch has several.
std::string nameOf(const Launch& launch, WorkItem item);
/// The block's name, followed by its function's if that is a callee.
std::string blockAt(const Program& program, Location location);
/// "at line 7", or "in loop" where there is no source.
std::string placeOf(const Program& program, Location location);
std::string format(const Datum& datum);
std::string format(llvm::ArrayRef<Datum> data);
/// "@print(3, 4)".
std::string describeCall(const Event& event);
/// Why these of the lanes did not go on.
std::string describeStop(const Program& program, const Launch& launch, const Stop& stop, LaneMask lanes);

} // namespace lanescope::exec
