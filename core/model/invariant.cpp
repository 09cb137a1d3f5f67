#include "core/model/invariant.h"

#include <cstdlib>
#include <print>

namespace lanescope {

void reportBrokenInvariant(const char* what, std::source_location where) {
    std::println(stderr, "This is a fault of Lanescope. In {}, it should hold that {}.",
                 where.function_name(), what);
    std::abort();
}

} // namespace lanescope
