#pragma once

#include "app/window/panels.h"

namespace lanescope {

/// Its entries go to the text that has the focus, or else to the source.
void fillEditMenu(QMenu& menu, Panels& panels);

} // namespace lanescope
