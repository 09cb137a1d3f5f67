#include "core/client/layout/wiring.h"

#include <algorithm>
#include <cstdint>

namespace lanescope::layout {

std::optional<Wiring> wireUp(const Tangle& tangle, int mostWires) {
    std::vector<int> busy;
    busy.reserve(tangle.wires.size());
    for (const Wire& wire : tangle.wires)
        if (!wire.isStraight())
            busy.push_back(wire.channel);
    std::int64_t wireCount = std::ssize(busy);
    std::ranges::sort(busy);
    busy.erase(std::ranges::unique(busy).begin(), busy.end());
    const auto firstBelow = [&](int row) -> int {
        return std::ranges::lower_bound(busy, row) - busy.begin();
    };
    for (const Strand& strand : tangle.strands)
        wireCount += firstBelow(strand.bottom) - firstBelow(strand.top);
    if (wireCount > mostWires)
        return std::nullopt;

    const Groups given(busy.size(), tangle.wires.size(), [&](int wire) {
        const int index = firstBelow(tangle.wires[wire].channel);
        return index < busy.size() && busy[index] == tangle.wires[wire].channel ? index : none;
    });
    const Groups starting(busy.size() + 1, tangle.strands.size(),
                          [&](int strand) { return firstBelow(tangle.strands[strand].top); });
    Wiring wiring;
    std::vector<Wire>& wires = wiring.wires;
    wires.reserve(wireCount);
    std::vector<int> passing;
    std::vector<int> wireOf(tangle.strands.size());
    for (int index = 0; index < busy.size(); ++index) {
        Wiring::Channel& channel = wiring.channels.emplace_back();
        channel.first = wires.size();
        for (const int wire : given[index])
            if (!tangle.wires[wire].isStraight())
                wires.push_back(tangle.wires[wire]);
        channel.firstStraight = wires.size();
        passing.insert(passing.end(), starting[index].begin(), starting[index].end());
        std::erase_if(passing, [&](int strand) { return tangle.strands[strand].bottom <= busy[index]; });
        for (const int strand : passing) {
            wireOf[strand] = wires.size();
            wires.push_back({index, tangle.strands[strand].net, {strand}, {strand}});
        }
        for (const int wire : given[index])
            if (tangle.wires[wire].isStraight())
                wires[wireOf[tangle.wires[wire].upper.strand]] = tangle.wires[wire];
        channel.end = wires.size();
        for (int wire = channel.first; wire < channel.end; ++wire)
            wires[wire].channel = index;
    }
    return wiring;
}

} // namespace lanescope::layout
