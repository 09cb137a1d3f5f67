#include "core/client/layout/wiring.h"

#include <algorithm>
#include <cstdint>

namespace lanescope::layout {

std::optional<Wiring> wireUp(const OrderingProblem& problem, int maxWires) {
    std::vector<int> busy;
    busy.reserve(problem.wires.size());
    for (const Wire& wire : problem.wires)
        if (!wire.isStraight())
            busy.push_back(wire.band);
    std::int64_t wireCount = std::ssize(busy);
    std::ranges::sort(busy);
    busy.erase(std::ranges::unique(busy).begin(), busy.end());
    const auto firstBelow = [&](int row) -> int {
        return std::ranges::lower_bound(busy, row) - busy.begin();
    };
    for (const Strand& strand : problem.strands)
        wireCount += firstBelow(strand.bottom) - firstBelow(strand.top);
    if (wireCount > maxWires)
        return std::nullopt;

    const Groups given(busy.size(), problem.wires.size(), [&](int wire) {
        const int index = firstBelow(problem.wires[wire].band);
        return index < busy.size() && busy[index] == problem.wires[wire].band ? index : none;
    });
    const Groups starting(busy.size() + 1, problem.strands.size(),
                          [&](int strand) { return firstBelow(problem.strands[strand].top); });
    Wiring wiring;
    std::vector<Wire>& wires = wiring.wires;
    wires.reserve(wireCount);
    std::vector<int> passing;
    std::vector<int> wireOf(problem.strands.size());
    for (int index = 0; index < busy.size(); ++index) {
        Wiring::Band& band = wiring.bands.emplace_back();
        band.first = wires.size();
        for (const int wire : given[index])
            if (!problem.wires[wire].isStraight())
                wires.push_back(problem.wires[wire]);
        band.firstStraight = wires.size();
        passing.insert(passing.end(), starting[index].begin(), starting[index].end());
        std::erase_if(passing, [&](int strand) { return problem.strands[strand].bottom <= busy[index]; });
        for (const int strand : passing) {
            wireOf[strand] = wires.size();
            wires.push_back({index, problem.strands[strand].net, {strand}, {strand}});
        }
        for (const int wire : given[index])
            if (problem.wires[wire].isStraight())
                wires[wireOf[problem.wires[wire].upper.strand]] = problem.wires[wire];
        band.end = wires.size();
        for (int wire = band.first; wire < band.end; ++wire)
            wires[wire].band = index;
    }
    return wiring;
}

} // namespace lanescope::layout
