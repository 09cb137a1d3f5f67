// Folds name blocks by identity, which lasts for one recording, and saved ones by name.
#pragma once

#include "core/client/workspace/saved_workspace.h"
#include "views/scene/comparison.h"

namespace lanescope {

/// Both leave out what is of a block that neither side has.
SavedFolding toSaved(const Folding& folding, const Sides<Snapshot>& snapshots);
Folding fromSaved(const SavedFolding& saved, const Sides<Snapshot>& snapshots);

} // namespace lanescope
