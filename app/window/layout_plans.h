// Where the ready layouts put each panel.
#pragma once

#include "app/window/docks.h"

namespace lanescope {

enum class Layout : std::uint8_t { Standard, Learning, Debugging, Profiling, Reviewing };

/// Call it within `Docks::rearrange`.
void placePanels(Layout layout, QMainWindow& window, Docks& docks);

} // namespace lanescope
