// Assigns a body's units to rows, so that every link leads downward.
#pragma once

#include "core/client/layout/body.h"

namespace lanescope::layout {

/// Row 0 holds only the scope's entries, and row `last` only its exits.
struct Rows {
    std::vector<int> of;      ///< For each unit.
    std::vector<int> topDown; ///< The units by row, then by identity.
    int last = 1;
    Groups outgoing; ///< For each unit, its links.
};

/// Throws `std::invalid_argument` if boxes form a cycle that no enclosing box accounts for.
Rows assignRows(const Body& body);

} // namespace lanescope::layout
