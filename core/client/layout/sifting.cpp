// As a group slides past all other strands, whether one of its wires crosses another wire changes at two
// places at most: where it passes that wire's pins. Noting these steps and summing them prices every place in
// one pass.
//
// Single strands soon get stuck, as they hang on each other. So a chain also moves with all that branches off
// it below some row, as it is or mirrored, and rails to one target move together.
#include "core/client/layout/sifting.h"

#include <algorithm>

namespace lanescope::layout {
namespace {

constexpr int largestGroup = 96;

int sign(double difference) {
    return int{difference > 0} - int{difference < 0};
}

} // namespace

Sifter::Sifter(const OrderingProblem& problem, const Wiring& wiring, std::int64_t budget)
    : problem_(problem), wiring_(wiring), budget_(budget), inGroup_(problem.strands.size()) {
    const int count = problem.strands.size();
    pinsOf_ = Groups(count, 2 * wiring.wires.size(), [&](int pin) {
        const Wire& wire = wiring.wires[pin / 2];
        if (pin % 2 == 0)
            return wire.upper.strand;
        return wire.isStraight() ? none : wire.lower.strand;
    });
    std::vector<int> stem(count, none);
    for (const Wire& wire : problem.wires)
        if (wire.band + 1 == problem.strands[wire.lower.strand].top && stem[wire.lower.strand] == none)
            stem[wire.lower.strand] = wire.upper.strand;
    branchesOf_ = Groups(count, count, [&](int strand) { return stem[strand]; });
    for (int strand = 0; strand < count; ++strand)
        std::ranges::sort(branchesOf_[strand], {},
                          [&](int branch) { return std::pair(-problem.strands[branch].top, branch); });
}

int Sifter::sift(std::vector<int>& order) {
    order_ = std::move(order);
    position_ = positionsIn(order_);
    displaced_.assign(order_.size(), char{!std::ranges::is_sorted(order_)});
    int crossings = markCrossings();
    // Large moves come first: they keep together what single moves would scatter.
    for (bool moved = true; moved && !isSpent();) {
        moved = false;
        for (const auto pass : {&Sifter::siftBranches, &Sifter::siftStrands, &Sifter::siftBundles}) {
            if ((this->*pass)()) {
                moved = true;
                crossings = markCrossings();
            }
        }
    }
    order = std::move(order_);
    return crossings;
}

int Sifter::countInversions(const std::vector<int>& order) const {
    int inversions = 0;
    for (int right = 0; right < order.size(); ++right)
        for (int left = 0; left < right; ++left)
            inversions += order[left] > order[right] && sideBySide(order[left], order[right]);
    return inversions;
}

bool Sifter::sideBySide(int a, int b) const {
    const std::vector<Strand>& strands = problem_.strands;
    return strands[a].top <= strands[b].bottom && strands[b].top <= strands[a].bottom;
}

bool Sifter::cross(const Wire& a, const Wire& b) const {
    const auto side = [&](const Pin& p, const Pin& q) {
        if (p.strand == q.strand)
            return sign(p.offset - q.offset);
        return position_[p.strand] < position_[q.strand] ? -1 : 1;
    };
    return a.net != b.net && side(a.upper, b.upper) * side(a.lower, b.lower) < 0;
}

int Sifter::markCrossings() {
    crossed_.assign(order_.size(), 0);
    int crossings = 0;
    for (const Wiring::Band& band : wiring_.bands) {
        for (int first = band.first; first < band.firstStraight; ++first) {
            budget_ -= band.end - first;
            for (int second = first + 1; second < band.end; ++second) {
                const Wire& a = wiring_.wires[first];
                const Wire& b = wiring_.wires[second];
                if (!cross(a, b))
                    continue;
                ++crossings;
                for (const Pin& pin : {a.upper, a.lower, b.upper, b.lower})
                    crossed_[pin.strand] = 1;
            }
        }
    }
    return crossings;
}

bool Sifter::siftStrands() {
    bool moved = false;
    for (int strand = std::ssize(order_) - 1; strand >= 0 && !isSpent(); --strand)
        if (crossed_[strand] || displaced_[strand])
            moved |= relocate({strand});
    return moved;
}

bool Sifter::siftBranches() {
    bool moved = false;
    std::vector<int> group;
    for (int chain = std::ssize(order_) - 1; chain >= 0 && !isSpent(); --chain) {
        group = {chain};
        for (const int branch : branchesOf_[chain]) {
            group.push_back(branch);
            for (int done = std::ssize(group) - 1; done < group.size() && group.size() <= largestGroup;
                 ++done)
                group.insert(group.end(), branchesOf_[group[done]].begin(), branchesOf_[group[done]].end());
            if (group.size() > largestGroup)
                break;
            moved |= relocate(group);
        }
    }
    return moved;
}

bool Sifter::siftBundles() {
    bool moved = false;
    const std::vector<int> order = order_;
    for (auto first = order.begin(); first != order.end();) {
        const int net = problem_.strands[*first].net;
        const auto last =
            std::find_if(first, order.end(), [&](int strand) { return problem_.strands[strand].net != net; });
        if (net != none && last - first > 1)
            moved |= relocate({first, last});
        first = last;
    }
    return moved;
}

bool Sifter::relocate(std::vector<int> group) {
    if (problem_.firstIsFixed)
        std::erase(group, 0);
    if (isSpent() ||
        std::ranges::none_of(group, [&](int strand) { return crossed_[strand] || displaced_[strand]; }))
        return false;
    for (const int strand : group)
        inGroup_[strand] = 1;
    Choice choice = bestPlace(group, false);
    if (group.size() > 1)
        choice = std::ranges::min(choice, bestPlace(group, true), {}, &Choice::change);

    const bool improves = choice.change < Cost{};
    if (improves) {
        std::ranges::sort(
            group, {}, [&](int strand) { return choice.mirrored ? -position_[strand] : position_[strand]; });
        const int movedAhead =
            std::ranges::count_if(group, [&](int strand) { return position_[strand] < choice.before; });
        std::erase_if(order_, [&](int strand) { return inGroup_[strand]; });
        order_.insert(order_.begin() + choice.before - movedAhead, group.begin(), group.end());
        position_ = positionsIn(order_);
    }
    for (const int strand : group) {
        inGroup_[strand] = 0;
        displaced_[strand] = char{displaced_[strand] || improves};
    }
    return improves;
}

Sifter::Choice Sifter::bestPlace(const std::vector<int>& group, bool mirrored) {
    leftmost_ = {};
    steps_.assign(order_.size(), {});
    for (const int strand : group) {
        for (const int pin : pinsOf_[strand]) {
            const int index = pin / 2;
            const Wire& own = wiring_.wires[index];
            if (pin % 2 == 1 && inGroup_[own.upper.strand])
                continue;
            const Wiring::Band& band = wiring_.bands[own.band];
            const int end = own.isStraight() ? band.firstStraight : band.end;
            budget_ -= end - band.first;
            for (int next = band.first; next < end; ++next) {
                const Wire& other = wiring_.wires[next];
                const bool pricedFromThere =
                    next <= index && (inGroup_[other.upper.strand] || inGroup_[other.lower.strand]);
                if (other.net != own.net && !pricedFromThere)
                    priceCrossing(own, other, mirrored);
            }
        }
        priceInversions(strand, mirrored);
    }

    Cost change = leftmost_;
    Choice best{change, 0, mirrored};
    for (int place = 0; place < order_.size(); ++place) {
        change.crossings += steps_[place].crossings;
        change.inversions += steps_[place].inversions;
        if (change < best.change || (place == 0 && problem_.firstIsFixed))
            best = {change, place + 1, mirrored};
    }
    return best;
}

void Sifter::priceCrossing(const Wire& a, const Wire& b, bool mirrored) {
    // The side that the first pin is on while the group is leftmost, and the place at which that changes.
    const auto compare = [&](const Pin& p, const Pin& q) -> std::pair<int, int> {
        if (p.strand == q.strand)
            return {sign(p.offset - q.offset), none};
        if (inGroup_[p.strand] != inGroup_[q.strand])
            return inGroup_[p.strand] ? std::pair(-1, position_[q.strand])
                                      : std::pair(1, position_[p.strand]);
        const bool flipped = mirrored && inGroup_[p.strand];
        return {(position_[p.strand] < position_[q.strand]) != flipped ? -1 : 1, none};
    };
    const auto [upperSide, upperStep] = compare(a.upper, b.upper);
    const auto [lowerSide, lowerStep] = compare(a.lower, b.lower);
    const int change = upperSide * lowerSide;
    leftmost_.crossings += int{change < 0} - int{cross(a, b)};
    const auto [first, second] = std::minmax(upperStep, lowerStep);
    if (first != none) {
        steps_[first].crossings += change;
        steps_[second].crossings -= change;
    } else if (second != none) {
        steps_[second].crossings += change;
    }
}

void Sifter::priceInversions(int strand, bool mirrored) {
    budget_ -= std::ssize(order_) / 2;
    for (int other = 0; other < order_.size(); ++other) {
        if (!sideBySide(strand, other))
            continue;
        const int passing = strand < other ? 1 : -1;
        const bool otherIsLeft = position_[other] < position_[strand];
        if (!inGroup_[other])
            steps_[position_[other]].inversions += passing;
        if (otherIsLeft && (mirrored || !inGroup_[other]))
            leftmost_.inversions -= passing;
    }
}

} // namespace lanescope::layout
