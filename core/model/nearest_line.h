#pragma once

#include <algorithm>
#include <functional>

namespace lanescope {

/// Passes leave many branches and phis without a source line. Such a one takes that of the nearest
/// instruction before it in its block, or else behind it. Gives 0 if the whole block has none.
template <typename Instructions, typename LineOf>
int nearestLine(const Instructions& block, std::ptrdiff_t index, const LineOf& lineOf) {
    const std::ptrdiff_t start = std::min(index, std::ssize(block) - 1);
    for (std::ptrdiff_t at = start; at >= 0; --at)
        if (const auto line = std::invoke(lineOf, block[at]); line != 0)
            return static_cast<int>(line);
    for (std::ptrdiff_t at = start + 1; at < std::ssize(block); ++at)
        if (const auto line = std::invoke(lineOf, block[at]); line != 0)
            return static_cast<int>(line);
    return 0;
}

} // namespace lanescope
