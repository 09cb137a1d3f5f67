// The natural order stands if it has no crossings. Otherwise sifting improves it; and where that gets stuck
// in a small ordering_problem, dot proposes a fresh order, which is sifted in both its mirror images. The
// cheapest order wins, and as the cost counts departures from the natural order, dot's arbitrary choice of
// side never shows.
#include "core/client/layout/ordering_problem.h"

#include "core/client/layout/dot.h"
#include "core/client/layout/sifting.h"

#include <algorithm>

namespace lanescope::layout {
namespace {

// All limits count work, never time, so that the picture is the same on every machine.
constexpr std::int64_t workPerUnit = 6'000;
constexpr int wiresPerUnit = 100;
constexpr int maxDotVertices = 80;
constexpr int dotVerticesPerUnit = 3;

/// The pairs of wires that counting the crossings once looks at, at most.
std::int64_t workPerCount(const Wiring& wiring) {
    std::int64_t work = 0;
    for (const Wiring::Band& band : wiring.bands)
        work += std::int64_t{band.firstStraight - band.first} * (band.end - band.first);
    return work;
}

/// Gives dot one vertex for each strand between two bands. Nothing if that is too much for it.
std::optional<std::vector<int>> proposalOfDot(const OrderingProblem& problem, const Wiring& wiring) {
    const int limit = std::min(maxDotVertices, dotVerticesPerUnit * problem.unitCount);
    std::vector<int> strandOf;
    std::vector<Edge> edges;
    std::vector<int> above(problem.strands.size(), none);
    for (const Wiring::Band& band : wiring.bands) {
        std::vector<int> below(problem.strands.size(), none);
        const auto vertex = [&](std::vector<int>& row, int strand) {
            if (row[strand] == none) {
                row[strand] = strandOf.size();
                strandOf.push_back(strand);
            }
            return row[strand];
        };
        for (const Wire& wire : std::span(wiring.wires).subspan(band.first, band.end - band.first))
            edges.push_back({vertex(above, wire.upper.strand), vertex(below, wire.lower.strand)});
        if (strandOf.size() > limit || edges.size() > 2 * limit)
            return std::nullopt;
        above = std::move(below);
    }

    const std::vector<double> x = dot::positions(strandOf.size(), edges);
    std::vector<double> mean(problem.strands.size());
    std::vector<int> count(problem.strands.size());
    for (int vertex = 0; vertex < x.size(); ++vertex) {
        const int strand = strandOf[vertex];
        mean[strand] += (x[vertex] - mean[strand]) / ++count[strand];
    }
    std::vector<int> order = indices(problem.strands.size());
    std::sort(order.begin() + int{problem.firstIsFixed}, order.end(),
              [&](int a, int b) { return std::pair(mean[a], a) < std::pair(mean[b], b); });
    return order;
}

} // namespace

std::vector<int> solveOrdering(const OrderingProblem& problem) {
    std::vector<int> best = indices(problem.strands.size());
    const std::int64_t budget = workPerUnit * problem.unitCount;
    const std::optional<Wiring> wiring = wireUp(problem, wiresPerUnit * problem.unitCount);
    if (!wiring || workPerCount(*wiring) > budget / 4)
        return best;
    Sifter sifter(problem, *wiring, budget);
    const int crossings = sifter.sift(best);
    if (crossings == 0 || sifter.isSpent())
        return best;
    std::optional<std::vector<int>> proposal = proposalOfDot(problem, *wiring);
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
    std::reverse(proposal->begin() + int{problem.firstIsFixed}, proposal->end());
    consider(*proposal);
    return best;
}

} // namespace lanescope::layout
