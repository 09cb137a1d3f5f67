// An ordering problem's wires, band by band, with a straight one added wherever a strand passes through.
#pragma once

#include "core/client/layout/ordering_problem.h"

#include <optional>

namespace lanescope::layout {

struct Wiring {
    struct Band {
        int first = 0; ///< In `wires`, where those that change strands come first.
        int firstStraight = 0;
        int end = 0;
    };

    std::vector<Band> bands; ///< Only those in which some wire changes strands, from the top.
    std::vector<Wire> wires; ///< Their `band` is an index into `bands`.
};

/// Nothing if it would take more than `maxWires`.
std::optional<Wiring> wireUp(const OrderingProblem& problem, int maxWires);

} // namespace lanescope::layout
