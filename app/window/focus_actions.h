// Moving the focus from panel to panel, and opening one by its number.
#pragma once

#include "app/window/docks.h"

#include <QMenu>

namespace lanescope {

/// `centre` are the parts that are in no dock.
void addFocusActions(QMenu& menu, Docks& docks, const QWidgetList& centre);

} // namespace lanescope
