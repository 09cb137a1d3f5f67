// As one strand slides past all others, whether one of its wires crosses another wire changes at two places
// at most: where it passes that wire's pins. Noting these steps and summing them prices every place in one
// pass.
#include "core/layout/sifting.h"

#include <algorithm>

namespace lanescope::layout {
namespace {

bool isStraight(const Wire& wire) {
    return wire.upper.strand == wire.lower.strand;
}

int sign(double difference) {
    return int{difference > 0} - int{difference < 0};
}

/// The channels in which some wire changes strands, once for each such wire.
std::vector<int> bentChannels(const Tangle& tangle) {
    std::vector<int> channels;
    channels.reserve(tangle.wires.size());
    for (const Wire& wire : tangle.wires)
        if (!isStraight(wire))
            channels.push_back(wire.channel);
    std::ranges::sort(channels);
    return channels;
}

std::pair<int, int> passedBy(const Strand& strand, const std::vector<int>& channels) {
    return {std::ranges::lower_bound(channels, strand.top) - channels.begin(),
            std::ranges::lower_bound(channels, strand.bottom) - channels.begin()};
}

} // namespace

std::int64_t Sifter::workPerRound(const Tangle& tangle) {
    const std::vector<int> channels = bentChannels(tangle);
    std::int64_t work = tangle.strands.size() * tangle.strands.size();
    for (const Strand& strand : tangle.strands) {
        const auto [first, end] = passedBy(strand, channels);
        work += 3 * (end - first);
    }
    for (auto first = channels.begin(); first != channels.end();) {
        const auto end = std::upper_bound(first, channels.end(), *first);
        work += 2 * (end - first) * (end - first);
        first = end;
    }
    return work;
}

Sifter::Sifter(const Tangle& tangle) : tangle_(tangle) {
    std::vector<int> busy = bentChannels(tangle);
    busy.erase(std::ranges::unique(busy).begin(), busy.end());
    const Groups given(busy.size(), tangle.wires.size(), [&](int wire) -> int {
        const auto found = std::ranges::lower_bound(busy, tangle.wires[wire].channel);
        return found != busy.end() && *found == tangle.wires[wire].channel ? found - busy.begin() : none;
    });
    std::vector<int> wireOf(tangle.strands.size());
    for (int index = 0; index < busy.size(); ++index) {
        Channel& channel = channels_.emplace_back();
        channel.first = wires_.size();
        for (const int wire : given[index])
            if (!isStraight(tangle.wires[wire]))
                wires_.push_back(tangle.wires[wire]);
        channel.firstStraight = wires_.size();
        for (int strand = 0; strand < tangle.strands.size(); ++strand) {
            const auto [top, bottom, net] = tangle.strands[strand];
            wireOf[strand] = wires_.size();
            if (top <= busy[index] && busy[index] < bottom)
                wires_.push_back({index, net, {strand}, {strand}});
        }
        for (const int wire : given[index])
            if (isStraight(tangle.wires[wire]))
                wires_[wireOf[tangle.wires[wire].upper.strand]] = tangle.wires[wire];
        channel.end = wires_.size();
        for (int wire = channel.first; wire < channel.end; ++wire)
            wires_[wire].channel = index;
    }
    pinsOf_ = Groups(tangle.strands.size(), 2 * wires_.size(), [&](int pin) {
        const Wire& wire = wires_[pin / 2];
        return pin % 2 == 0 ? wire.upper.strand : isStraight(wire) ? none : wire.lower.strand;
    });
}

std::span<const Wire> Sifter::wiresIn(int channel) const {
    return {wires_.begin() + channels_[channel].first, wires_.begin() + channels_[channel].end};
}

bool Sifter::sideBySide(int a, int b) const {
    const std::vector<Strand>& strands = tangle_.strands;
    return strands[a].top <= strands[b].bottom && strands[b].top <= strands[a].bottom;
}

Cost Sifter::costOf(const std::vector<int>& order) const {
    const std::vector<int> position = positionsIn(order);
    const auto side = [&](const Pin& a, const Pin& b) {
        return sign(a.strand == b.strand ? a.offset - b.offset : position[a.strand] - position[b.strand]);
    };
    Cost cost;
    for (const Channel& channel : channels_)
        for (int a = channel.first; a < channel.firstStraight; ++a)
            for (int b = a + 1; b < channel.end; ++b)
                cost.crossings +=
                    wires_[a].net != wires_[b].net &&
                    side(wires_[a].upper, wires_[b].upper) * side(wires_[a].lower, wires_[b].lower) < 0;
    for (int a = 0; a < order.size(); ++a)
        for (int b = 0; b < a; ++b)
            cost.inversions += position[a] < position[b] && sideBySide(a, b);
    return cost;
}

void Sifter::sift(std::vector<int>& order, int& roundsLeft) {
    position_ = positionsIn(order);
    for (bool moved = true; moved && roundsLeft > 0; --roundsLeft) {
        moved = false;
        for (int strand = order.size() - 1; strand >= int{tangle_.firstIsFixed}; --strand)
            moved |= moveToBestPlace(strand, order);
    }
}

/// Notes where `own`, which is on the sliding strand, starts or stops crossing `other`.
void Sifter::addCrossings(int strand, const Wire& own, const Wire& other) {
    // Which side the first pin is on while the strand is leftmost, and the strand whose passing changes that.
    const auto compare = [&](const Pin& a, const Pin& b) -> std::pair<int, int> {
        if (a.strand == b.strand)
            return {sign(a.offset - b.offset), none};
        if (a.strand == strand)
            return {-1, position_[b.strand]};
        if (b.strand == strand)
            return {1, position_[a.strand]};
        return {position_[a.strand] < position_[b.strand] ? -1 : 1, none};
    };
    const auto [upperSide, upperStep] = compare(own.upper, other.upper);
    const auto [lowerSide, lowerStep] = compare(own.lower, other.lower);
    const int change = upperSide * lowerSide;
    const auto [first, second] = std::minmax(upperStep, lowerStep);
    if (first != none) {
        steps_[first].crossings += change;
        steps_[second].crossings -= change;
    } else if (second != none) {
        steps_[second].crossings += change;
    }
}

bool Sifter::moveToBestPlace(int strand, std::vector<int>& order) {
    steps_.assign(order.size(), {});
    for (const int pin : pinsOf_[strand]) {
        const int index = pin / 2;
        const Wire& own = wires_[index];
        const Channel& channel = channels_[own.channel];
        const int end = isStraight(own) ? channel.firstStraight : channel.end;
        for (int next = channel.first; next < end; ++next) {
            const Wire& other = wires_[next];
            const bool seenAlready =
                next <= index && (other.upper.strand == strand || other.lower.strand == strand);
            if (other.net != own.net && !seenAlready)
                addCrossings(strand, own, other);
        }
    }

    const int from = position_[strand];
    Cost cost;
    Cost best;
    int to = 0;
    for (int place = 0; place < order.size(); ++place) {
        const int passed = order[place];
        cost.crossings += steps_[place].crossings;
        if (passed != strand && sideBySide(strand, passed))
            cost.inversions += strand < passed ? 1 : -1;
        const bool mustPass = place == 0 && tangle_.firstIsFixed;
        if (mustPass || cost < best || (cost == best && place == from)) {
            best = cost;
            to = place < from ? place + 1 : place;
        }
    }
    if (to == from)
        return false;
    order.erase(order.begin() + from);
    order.insert(order.begin() + to, strand);
    for (int place = std::min(from, to); place <= std::max(from, to); ++place)
        position_[order[place]] = place;
    return true;
}

} // namespace lanescope::layout
