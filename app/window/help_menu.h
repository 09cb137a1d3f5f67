// The Help menu.
#pragma once

#include <QMenu>

namespace lanescope {

void fillHelpMenu(QMenu& menu, QWidget* window);

} // namespace lanescope
