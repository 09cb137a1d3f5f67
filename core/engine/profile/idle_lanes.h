// Which branch has switched off each idle lane of one wave.
#pragma once

#include "core/engine/exec/lanes.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>

namespace lanescope::profile {

/// An idle lane waits because of the latest branch at which it parted from the lanes that now run. So both
/// sides of an `if` are charged to that `if`, and a lane that has left a loop to the branch by which it left.
class IdleLanes {
public:
    struct Group {
        int branch; ///< `none` for lanes that were not launched, or that something else switched off.
        LaneMask lanes;
    };

    IdleLanes(LaneMask launched, LaneMask ofWave) : launched_(launched), ofWave_(ofWave) {}

    /// These lanes came to the branch together, and do not go on together.
    void part(int branch, LaneMask lanes);
    llvm::ArrayRef<Group> groupsBeside(LaneMask exec);

private:
    LaneMask launched_;
    LaneMask ofWave_;
    llvm::SmallVector<Group, 8> partings_; ///< The latest last.
    llvm::SmallVector<Group, 8> groups_;
    std::optional<LaneMask> groupsExec_;
};

} // namespace lanescope::profile
