// Compares which lanes ran each convergent operation together at two steps.
#pragma once

#include "core/model/verdict.h"
#include "core/wave/wave.h"

namespace lanescope::check {

/// A convergent operation that now runs with other lanes. Passes may delete such operations and add them,
/// so a kind that has only lost groups, or only gained them, does not count.
std::optional<Finding> findRegrouping(llvm::ArrayRef<wave::Meeting> before,
                                      const wave::Executable& executable,
                                      llvm::ArrayRef<wave::Meeting> after);

} // namespace lanescope::check
