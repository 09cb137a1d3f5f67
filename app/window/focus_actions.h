// The keys that move between the parts of the window.
#pragma once

#include "views/panels/bottom_tabs.h"

#include <QMenu>

namespace lanescope {

/// `parts` are gone through in turn, as far as they are visible.
void addFocusActions(QMenu& menu, BottomTabs& tabs, const std::function<QWidgetList()>& parts);

} // namespace lanescope
