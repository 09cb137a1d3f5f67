// Debian has no Thrust for HIP. Its type is the standard one, which clang lets device code use.
#pragma once
#include <utility>

namespace thrust {
using std::make_pair;
using std::pair;
} // namespace thrust
