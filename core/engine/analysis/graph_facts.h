// Facts for a step that is known only as text. LLVM's analyses run on a function with the same graph and
// nothing in its blocks.
#pragma once

#include "core/engine/analysis/claims.h"
#include "core/model/snapshot.h"

#include <llvm/Target/TargetMachine.h>

namespace lanescope {

/// Cycles and regions.
void addGraphFacts(const llvm::TargetMachine& machine, Snapshot& snapshot);
/// Of the branches that the snapshot calls divergent.
void addJoins(const llvm::TargetMachine& machine, Snapshot& snapshot);
/// Replaces the snapshot's uniformity. With null, or with claims about other code, it is left with none.
void applyClaims(const llvm::TargetMachine& machine, const Claims* claims, Snapshot& snapshot);

} // namespace lanescope
