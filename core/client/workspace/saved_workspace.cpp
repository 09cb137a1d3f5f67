#include "core/client/workspace/saved_workspace.h"

#include "core/model/finding_wording.h"

namespace lanescope {

void SavedKernel::takeBuildFlags(const Opened& opened) {
    if (!source->needsClang())
        return;
    withBuildFlags = opened.options;
    withBuildFlags->compileCommand = withBuildFlags->compileCommands = "";
}

SavedFinding SavedFinding::of(const Finding& finding) {
    return {finding.function, keyOf(finding), messageOf(finding)};
}

} // namespace lanescope
