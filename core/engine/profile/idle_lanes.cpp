#include "core/engine/profile/idle_lanes.h"

#include <llvm/ADT/STLExtras.h>

namespace lanescope::profile {

void IdleLanes::part(int branch, LaneMask lanes) {
    // Lanes that parted before and are all here have met again.
    llvm::erase_if(partings_, [&](const Group& earlier) { return (earlier.lanes & ~lanes) == 0; });
    partings_.push_back({branch, lanes & launched_});
    groupsExec_.reset();
}

llvm::ArrayRef<IdleLanes::Group> IdleLanes::groupsBeside(LaneMask exec) {
    if (groupsExec_ == exec)
        return groups_;
    groupsExec_ = exec;
    groups_.clear();
    // A short block is run even with all lanes off.
    const LaneMask running = exec == 0 && !partings_.empty() ? partings_.back().lanes : exec;
    LaneMask idle = ofWave_ & ~exec;
    for (const auto& [branch, lanes] : llvm::reverse(partings_))
        if ((lanes & running) != 0 && (lanes & idle) != 0) {
            groups_.push_back({branch, lanes & idle});
            idle &= ~lanes;
        }
    if (idle != 0)
        groups_.push_back({none, idle});
    return groups_;
}

} // namespace lanescope::profile
