// The distances that the layout keeps, in pixels.
#pragma once

#include <limits>

namespace lanescope::layout::spacing {

constexpr double infinity = std::numeric_limits<double>::infinity();

constexpr double clearance = 10; ///< The least distance between parallel lines.
constexpr double rail = 12;      ///< Between two rails.
constexpr double margin = 14;    ///< Between a rail and a block or frame, and inside a frame.
constexpr double unit = 22;      ///< Between blocks or boxes that stand side by side.
constexpr double port = 18;      ///< Between the ports of a block, which carry marks and arrowheads.
constexpr double corner = 8;     ///< Between a port and its block's corner.
constexpr double departure = 18; ///< An edge's first segment, at least.
constexpr double arrival = 16;   ///< An edge's last segment, at least.
constexpr double trackEnd = 14;  ///< Kept free where a track ends, lest two on one level read as one line.
constexpr double label = 4;      ///< Above and below a box's label.

} // namespace lanescope::layout::spacing
