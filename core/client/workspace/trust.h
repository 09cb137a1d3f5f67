// A workspace may come from anyone. What it names that could run, load or write anything needs consent.
#pragma once

#include "core/client/workspace/saved_workspace.h"

namespace lanescope {

/// As options of the command line, each once. Those that `accepted` has too are the user's own choice.
QStringList optionsToConfirm(const SavedWorkspace& workspace, const Options& accepted = {});
QStringList optionsToConfirm(const SavedView& view, const Options& accepted = {});

/// A comparison goes too, if its sides then are the same.
SavedView withoutOptionsToConfirm(SavedView view);

} // namespace lanescope
