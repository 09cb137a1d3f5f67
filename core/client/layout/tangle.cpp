// The natural order stands if it has no crossings. Otherwise sifting improves it; and where that gets stuck
// in a small tangle, dot proposes a fresh order, which is sifted in both its mirror images. The cheapest
// order wins, and as the cost counts departures from the natural order, dot's arbitrary choice of side never
// shows.
#include "core/client/layout/tangle.h"

#include "core/client/layout/dot.h"
#include "core/client/layout/sifting.h"

#include <algorithm>

namespace lanescope::layout {
namespace {

// All limits count work, never time, so that the picture is the same on every machine.
constexpr std::int64_t workPerUnit = 6'000;
constexpr int wiresPerUnit = 100;
constexpr int mostDotVertices = 80;
constexpr int dotVerticesPerUnit = 3;

/// The pairs of wires that counting the crossings once looks at, at most.
std::int64_t workPerCount(const Wiring& wiring) {
    std::int64_t work = 0;
    for (const Wiring::Channel& channel : wiring.channels)
        work += std::int64_t{channel.firstStraight - channel.first} * (channel.end - channel.first);
    return work;
}

/// Gives dot one vertex for each strand between two channels. Nothing if that is too much for it.
std::optional<std::vector<int>> proposalOfDot(const Tangle& tangle, const Wiring& wiring) {
    const int limit = std::min(mostDotVertices, dotVerticesPerUnit * tangle.unitCount);
    std::vector<int> strandOf;
    std::vector<Edge> edges;
    std::vector<int> above(tangle.strands.size(), none);
    for (const Wiring::Channel& channel : wiring.channels) {
        std::vector<int> below(tangle.strands.size(), none);
        const auto vertex = [&](std::vector<int>& row, int strand) {
            if (row[strand] == none) {
                row[strand] = strandOf.size();
                strandOf.push_back(strand);
            }
            return row[strand];
        };
        for (const Wire& wire : std::span(wiring.wires).subspan(channel.first, channel.end - channel.first))
            edges.push_back({vertex(above, wire.upper.strand), vertex(below, wire.lower.strand)});
        if (strandOf.size() > limit || edges.size() > 2 * limit)
            return std::nullopt;
        above = std::move(below);
    }

    const std::vector<double> x = dot::positions(strandOf.size(), edges);
    std::vector<double> mean(tangle.strands.size());
    std::vector<int> count(tangle.strands.size());
    for (int vertex = 0; vertex < x.size(); ++vertex) {
        const int strand = strandOf[vertex];
        mean[strand] += (x[vertex] - mean[strand]) / ++count[strand];
    }
    std::vector<int> order = indices(tangle.strands.size());
    std::sort(order.begin() + int{tangle.firstIsFixed}, order.end(),
              [&](int a, int b) { return std::pair(mean[a], a) < std::pair(mean[b], b); });
    return order;
}

} // namespace

std::vector<int> untangle(const Tangle& tangle) {
    std::vector<int> best = indices(tangle.strands.size());
    const std::int64_t budget = workPerUnit * tangle.unitCount;
    const std::optional<Wiring> wiring = wireUp(tangle, wiresPerUnit * tangle.unitCount);
    if (!wiring || workPerCount(*wiring) > budget / 4)
        return best;
    Sifter sifter(tangle, *wiring, budget);
    const int crossings = sifter.sift(best);
    if (crossings == 0 || sifter.isSpent())
        return best;
    std::optional<std::vector<int>> proposal = proposalOfDot(tangle, *wiring);
    if (!proposal)
        return best;

    Cost least{crossings, sifter.countInversions(best)};
    const auto consider = [&](std::vector<int> order) {
        const Cost cost{sifter.sift(order), sifter.countInversions(order)};
        if (cost < least) {
            least = cost;
            best = std::move(order);
        }
    };
    consider(*proposal);
    std::reverse(proposal->begin() + int{tangle.firstIsFixed}, proposal->end());
    consider(*proposal);
    return best;
}

} // namespace lanescope::layout
