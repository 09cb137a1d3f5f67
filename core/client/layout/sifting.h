// Improves an order of strands by moving one strand, or one group of them, at a time to its best place.
#pragma once

#include "core/client/layout/wiring.h"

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
    /// `budget` bounds the pairs of wires or strands that all calls together look at.
    Sifter(const OrderingProblem& problem, const Wiring& wiring, std::int64_t budget);

    /// Sifts until nothing moves or the budget is spent, and returns the crossings that are left.
    int sift(std::vector<int>& order);

    int countInversions(const std::vector<int>& order) const;
    bool isSpent() const { return budget_ <= 0; }

private:
    struct Choice {
        Cost change;
        int before = none; ///< The place in the present order that the group goes in front of.
        bool mirrored = false;
    };

    int markCrossings();
    bool siftStrands();
    bool siftBranches();
    bool siftBundles();
    bool relocate(std::vector<int> group);
    Choice bestPlace(const std::vector<int>& group, bool mirrored);
    void priceCrossing(const Wire& a, const Wire& b, bool mirrored);
    void priceInversions(int strand, bool mirrored);
    bool cross(const Wire& a, const Wire& b) const;
    bool sideBySide(int a, int b) const;

    const OrderingProblem& problem_;
    const Wiring& wiring_;
    std::int64_t budget_;
    Groups pinsOf_;     ///< For each strand, twice the index of each wire on it, plus one for a lower pin.
    Groups branchesOf_; ///< For each strand, those that branch off it, the lowest first.
    std::vector<int> order_;
    std::vector<int> position_;
    std::vector<char> crossed_;
    std::vector<char> displaced_;
    std::vector<char> inGroup_;
    Cost leftmost_;           ///< The cost with the group in front of everything, less the present cost.
    std::vector<Cost> steps_; ///< How that changes as the group passes each place.
};

} // namespace lanescope::layout
