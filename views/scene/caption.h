// The words above a graph.
#pragma once

#include "core/client/diff/sides.h"
#include "core/model/trace.h"

namespace lanescope {

/// What stands above a graph.
struct Caption {
    std::string step;           ///< "structurizecfg"
    std::string facts;          ///< "step 56 · IR · 9 blocks"
    std::string sideLabel;      ///< Between two recordings, what sets this one apart.
    std::string lead = "After"; ///< With `subject`, the heading.
    std::string subject = step;

    bool operator==(const Caption&) const = default;
};

Caption captionOf(const Trace& trace, const FunctionTrace& function, int step);
/// Where only one pass between the two has changed anything, both are headed by its name.
Sides<Caption> captionsOf(const Trace& trace, const FunctionTrace& function, Sides<int> steps);

/// "Before", "After", "Baseline" or "Patched".
std::string roleOf(const Caption& caption, Side side);
/// What the reader must know not to misread the picture; usually nothing.
std::string caveatOf(const Snapshot& snapshot);

} // namespace lanescope
