#pragma once

#include "core/client/reduce/reduction.h"

namespace lanescope {

/// Runs a reduction to its end, with its progress on standard error.
std::expected<Reduced, ReductionError> reduceWithProgress(const Request& request, TimeLimit limit,
                                                          const std::string& key);

} // namespace lanescope
