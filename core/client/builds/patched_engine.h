// An object that comes first on the link line takes the place of the library's own. So an engine with a patch
// needs only the files that the patch touches, and LLVM's static libraries.
#pragma once

#include "core/client/builds/kit.h"
#include "core/client/builds/workshop.h"
#include "core/model/request.h"

namespace lanescope::builds {

struct PatchedEngine {
    QString program;
    QStringList notes; ///< What was compiled, and how.
    bool hasChanges = true;
};

/// From the cache, if it is there.
PatchedEngine linkPatchedEngine(const Options& options, const Kit& kit, const Workshop& workshop);

} // namespace lanescope::builds
