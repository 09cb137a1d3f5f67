// The natural order stands if it has no crossings. Otherwise sifting improves it; and where that gets stuck
// in a small tangle, dot proposes a fresh order, which is sifted in both its mirror images. The cheapest
// order wins, and as the cost counts departures from the natural order, dot's arbitrary choice of side never
// shows.
#include "core/layout/tangle.h"

#include "core/layout/dot.h"
#include "core/layout/sifting.h"

#include <algorithm>
#include <optional>

namespace lanescope::layout {
namespace {

// All limits count work, never time, so that the picture is the same on every machine.
constexpr std::int64_t workPerUnit = 12'000;
constexpr int mostDotVertices = 80;
constexpr int dotVerticesPerUnit = 3;

/// Gives dot one vertex for each strand between two channels. Nothing if that is too much for it.
std::optional<std::vector<int>> proposalOfDot(const Tangle& tangle, const Sifter& sifter) {
    const int limit = std::min(mostDotVertices, dotVerticesPerUnit * tangle.unitCount);
    std::vector<int> strandOf;
    std::vector<Edge> edges;
    std::vector<int> above(tangle.strands.size(), none);
    for (int channel = 0; channel < sifter.channelCount(); ++channel) {
        std::vector<int> below(tangle.strands.size(), none);
        const auto vertex = [&](std::vector<int>& row, int strand) {
            if (row[strand] == none) {
                row[strand] = strandOf.size();
                strandOf.push_back(strand);
            }
            return row[strand];
        };
        for (const Wire& wire : sifter.wiresIn(channel))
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
    int roundsLeft = workPerUnit * tangle.unitCount / Sifter::workPerRound(tangle);
    if (roundsLeft == 0)
        return best;
    Sifter sifter(tangle);
    if (sifter.costOf(best).crossings == 0)
        return best;
    sifter.sift(best, roundsLeft);
    Cost least = sifter.costOf(best);
    if (least.crossings == 0)
        return best;

    const auto consider = [&](std::vector<int> order) {
        sifter.sift(order, roundsLeft);
        if (const Cost cost = sifter.costOf(order); cost < least) {
            least = cost;
            best = std::move(order);
        }
    };
    if (auto proposal = proposalOfDot(tangle, sifter)) {
        consider(*proposal);
        std::reverse(proposal->begin() + int{tangle.firstIsFixed}, proposal->end());
        consider(*proposal);
    }
    return best;
}

} // namespace lanescope::layout
