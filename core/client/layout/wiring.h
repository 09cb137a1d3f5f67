// A tangle's wires, channel by channel, with a straight one added wherever a strand passes through.
#pragma once

#include "core/client/layout/tangle.h"

#include <optional>

namespace lanescope::layout {

struct Wiring {
    struct Channel {
        int first = 0; ///< In `wires`, where those that change strands come first.
        int firstStraight = 0;
        int end = 0;
    };

    std::vector<Channel> channels; ///< Only those in which some wire changes strands, from the top.
    std::vector<Wire> wires;       ///< Their `channel` is an index into `channels`.
};

/// Nothing if it would take more than `mostWires`.
std::optional<Wiring> wireUp(const Tangle& tangle, int mostWires);

} // namespace lanescope::layout
