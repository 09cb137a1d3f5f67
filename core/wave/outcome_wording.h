// The words for the parts of an outcome.
#pragma once

#include "core/wave/wave.h"

namespace lanescope::wave {

const Site& siteAt(const Executable& executable, Where where);
/// The block's name, followed by its function's if that is a callee.
std::string blockAt(const Executable& executable, Where where);
std::string format(llvm::ArrayRef<Datum> data);
/// "@print(3, 4)".
std::string describe(const Executable& executable, const Effect& effect);
/// Why a run did not finish, told of these of its lanes.
std::string describeStop(const Executable& executable, const Outcome& outcome, LaneMask lanes);

} // namespace lanescope::wave
