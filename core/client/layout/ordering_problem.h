// The ordering problem of one region, and its solution.
#pragma once

#include "core/client/layout/groups.h"

namespace lanescope::layout {

/// A column as far as crossings go.
struct Strand {
    int top = 0;
    int bottom = 0;
    int net = none; ///< For a rail.
};

struct Pin {
    int strand = none;
    double offset = 0; ///< Orders the pins of a box. Those of a block are all zero, and take any order.
};

/// Two wires in one band cross if their pins come in opposite orders, unless they are of one net.
struct Wire {
    int band = 0;
    int net = none;
    Pin upper;
    Pin lower;

    bool isStraight() const { return upper.strand == lower.strand; }
};

struct OrderingProblem {
    std::vector<Strand> strands; ///< In their natural order.
    std::vector<Wire> wires;
    bool firstIsFixed = false;
    int unitCount = 0; ///< Without those of inner regions. The effort spent is proportional to it.
};

/// The strands from left to right: few crossings, and apart from that close to the natural order.
std::vector<int> solveOrdering(const OrderingProblem& problem);

} // namespace lanescope::layout
