// Changes a user's code at random, to try the back end on its neighbours.
#pragma once

#include <cstdint>
#include <string>

namespace lanescope {

/// `module` is IR as LLVM prints it. A mutant is valid, but may be undefined or not end; a check leaves such
/// inputs out.
std::string mutate(std::string_view module, std::uint32_t seed);

} // namespace lanescope
