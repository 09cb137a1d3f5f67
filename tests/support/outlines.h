// Compares a step that was read from dumps with the same step of the linked LLVM.
#pragma once

#include "core/model/snapshot.h"

#include <QString>

namespace lanescope::test {

/// A line for each block and cycle, with its identity, role, edges and, if asked for, its uniformity.
QString outlineOf(const Snapshot& snapshot, bool withUniformity);

} // namespace lanescope::test
