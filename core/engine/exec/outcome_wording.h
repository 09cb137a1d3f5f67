// The words for the parts of an outcome.
#pragma once

#include "core/engine/exec/dispatch.h"

namespace lanescope::exec {

std::string format(const Datum& datum);
std::string format(llvm::ArrayRef<Datum> data);
/// "@print(3, 4)".
std::string describeCall(const Event& event);
/// Why these of the lanes did not go on.
std::string describeStop(const Program& program, const Launch& launch, const Stop& stop, LaneMask lanes);

} // namespace lanescope::exec
