#pragma once

#include "core/client/builds/source_tree.h"

namespace lanescope::builds {

/// Applies a unified diff, or a series of them, to copies of the tree's files. If the tree has all of it
/// already, that is the patched side. Throws unless every hunk for the compiler applies.
Changes applyDiff(const QString& patch, const QString& root, const Workshop& workshop);

} // namespace lanescope::builds
