// Improves an order of strands by moving one strand at a time to its best place.
#pragma once

#include "core/layout/tangle.h"

#include <compare>
#include <cstdint>

namespace lanescope::layout {

struct Cost {
    int crossings = 0;
    int inversions = 0; ///< Pairs of strands that stand side by side against their natural order.
    auto operator<=>(const Cost&) const = default;
};

class Sifter {
public:
    explicit Sifter(const Tangle& tangle);

    /// How many pairs of wires or strands one round looks at. Cheap to find even for a tangle too large to
    /// sift.
    static std::int64_t workPerRound(const Tangle& tangle);

    Cost costOf(const std::vector<int>& order) const;

    /// Sifts until nothing moves, and takes the rounds that this needs from `roundsLeft`.
    void sift(std::vector<int>& order, int& roundsLeft);

    /// The channels in which some wire changes strands, from the top, each with a wire for every strand that
    /// passes.
    int channelCount() const { return channels_.size(); }
    std::span<const Wire> wiresIn(int channel) const;

private:
    struct Channel {
        int first = 0; ///< In `wires_`, where those that change strands come first.
        int firstStraight = 0;
        int end = 0;
    };

    bool moveToBestPlace(int strand, std::vector<int>& order);
    void addCrossings(int strand, const Wire& own, const Wire& other);
    bool sideBySide(int a, int b) const;

    const Tangle& tangle_;
    std::vector<Wire> wires_;
    std::vector<Channel> channels_;
    Groups pinsOf_; ///< For each strand, twice the index of each wire on it, plus one for a lower pin.
    std::vector<int> position_;
    std::vector<Cost> steps_; ///< How the cost changes from each place to the next.
};

} // namespace lanescope::layout
