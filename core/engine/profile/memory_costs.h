// What one execution of a memory instruction asks of the caches and of the banks of LDS.
#pragma once

#include "core/engine/exec/access.h"
#include "core/model/profile.h"

namespace lanescope::profile {

class MemoryCosts {
public:
    MemoryCosts(int waveSize, int cacheLineBytes) : waveSize_(waveSize), lineBytes_(cacheLineBytes) {}

    /// An instruction makes one access for each of its scalars.
    void add(const exec::Access& access);
    bool isEmpty() const { return !hasAccess_; }
    /// Counts all that was added since the last call. `addresses` is 2 for `ds_read2` and its kin.
    void settle(MemoryCounts& counts, int addresses = 1);

private:
    struct LdsAccess {
        LaneMask lanes;
        int bytes;
        bool isUpdate;
        std::array<std::uint32_t, maxLanes> offsets;
    };
    void countCacheLines(MemoryCounts& counts);
    int conflictsIn(llvm::ArrayRef<LdsAccess> parts, int bytes) const;

    int waveSize_;
    int lineBytes_;
    bool hasAccess_ = false;
    std::vector<std::pair<exec::Word, int>> cached_; ///< Addresses, with their sizes.
    std::vector<LdsAccess> inLds_;
};

} // namespace lanescope::profile
