// Decides what has to be compiled for a patch, or that it cannot be taken without building LLVM.
#pragma once

#include "core/client/builds/include_graph.h"
#include "core/client/builds/kit.h"

namespace lanescope::builds {

/// The same for both sides, with the files that only the patched one has. Throws with the way out.
QStringList sourcesToCompile(const Changes& changes, const SourceTree& tree, const Kit& kit);

/// The one source of the engine that is compiled anew with a header of LLVM.
bool isEngineInternals(const QString& path);

} // namespace lanescope::builds
