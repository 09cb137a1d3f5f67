// The choices that last from one start to the next.
#pragma once

#include "app/window/appearance.h"
#include "views/state/workspace.h"

namespace lanescope {

void loadPreferences(Workspace& workspace);
void savePreferences(const Workspace& workspace);

Appearance savedAppearance();
/// Applies it to widgets and graphs, and saves it.
void chooseAppearance(Appearance appearance, ViewOptions& options);

} // namespace lanescope
