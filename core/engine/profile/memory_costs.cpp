#include "core/engine/profile/memory_costs.h"

namespace lanescope::profile {
namespace {

using namespace exec;

constexpr int banks = 32;
constexpr int bankBytes = 4;
constexpr int widestAccess = 16;

} // namespace

void MemoryCosts::add(const Access& access) {
    if (access.isAssumed || access.kind == Access::Kind::Peek)
        return;
    hasAccess_ = true;
    const int bytes = access.type.bytes();
    LdsAccess lds{0, bytes, access.kind == Access::Kind::Update};
    forLanes(access.lanes, [&](int lane) {
        const Place place = access.places[lane];
        const Word base = globalAddressOf(place.object().number);
        switch (place.object().kind) {
        case Object::Kind::Image: break; // the layout of its texels is the driver's secret
        case Object::Kind::Global: cached_.emplace_back(base + place.offset, bytes); break;
        case Object::Kind::Lds:
            lds.lanes |= laneBit(lane);
            lds.offsets[lane] = static_cast<std::uint32_t>(place.offset);
            break;
        case Object::Kind::Private:
            // The hardware lays the same dword of all lanes side by side.
            const std::int64_t own = place.offset - lane * place.allocation->laneStride;
            for (int part = 0; part < bytes; part += 4)
                cached_.emplace_back(base + ((own + part) / 4 * waveSize_ + lane) * 4 + own % 4,
                                     std::min(bytes, 4));
        }
    });
    if (lds.lanes != 0)
        inLds_.push_back(lds);
}

void MemoryCosts::countCacheLines(MemoryCounts& counts) {
    if (!std::ranges::is_sorted(cached_))
        std::ranges::sort(cached_);
    Word bytes = 0;
    Word endOfBytes = 0;
    Word endOfLines = 0;
    for (const auto& [address, size] : cached_) {
        const Word end = std::max(endOfBytes, address + size);
        bytes += end - std::max(address, std::exchange(endOfBytes, end));
        const Word lines = llvm::divideCeil(end, lineBytes_);
        counts.cacheLines += lines - std::max(address / lineBytes_, std::exchange(endOfLines, lines));
    }
    ++counts.cached;
    counts.leastCacheLines += llvm::divideCeil(bytes, lineBytes_);
}

/// In each turn, every bank gives one dword, to as many lanes as fill the banks once. Lanes that read or
/// write the same dword share it.
int MemoryCosts::conflictsIn(llvm::ArrayRef<LdsAccess> parts, int bytes) const {
    const int together =
        banks * bankBytes / static_cast<int>(std::bit_ceil<unsigned>(std::max(bytes, bankBytes)));
    int conflicts = 0;
    for (int first = 0; first < waveSize_; first += together) {
        llvm::SmallVector<std::uint32_t, maxLanes> dwords;
        for (const LdsAccess& part : parts)
            forLanes(part.lanes & firstLanes(together) << first, [&](int lane) {
                for (int byte = 0; byte < part.bytes; byte += bankBytes)
                    dwords.push_back((part.offsets[lane] + byte) / bankBytes);
            });
        llvm::sort(dwords);
        if (!parts.front().isUpdate)
            dwords.erase(llvm::unique(dwords), dwords.end());
        std::array<int, banks> turns{};
        for (const std::uint32_t dword : dwords)
            ++turns[dword % banks];
        conflicts += std::max(std::ranges::max(turns) - 1, 0);
    }
    return conflicts;
}

void MemoryCosts::settle(MemoryCounts& counts, int addresses) {
    if (!cached_.empty())
        countCacheLines(counts);
    counts.inLds += !inLds_.empty();
    const std::size_t mostParts = std::max<std::size_t>(inLds_.size() / addresses, 1);
    for (llvm::ArrayRef<LdsAccess> rest = inLds_; !rest.empty();) {
        const auto parts =
            rest.take_front(std::min<std::size_t>(mostParts, widestAccess / rest.front().bytes));
        counts.bankConflicts += conflictsIn(parts, static_cast<int>(parts.size()) * parts.front().bytes);
        rest = rest.drop_front(parts.size());
    }
    cached_.clear();
    inLds_.clear();
    hasAccess_ = false;
}

} // namespace lanescope::profile
