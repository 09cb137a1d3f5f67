// Dresses Qt's own widgets in the palette that the graphs use.
#pragma once

#include "views/paint/theme.h"

#include <QIcon>

namespace lanescope {

enum class Appearance : std::uint8_t { System, Light, Dark };

/// Call before any widget is made: later, the system's palette can no longer be told from ours.
void setUpStyle();
const Theme& themeFor(Appearance appearance);
void applyToWidgets(const Theme& theme);

QIcon applicationIcon();
/// A chevron pointing left for -1 and right for 1.
QIcon chevronIcon(int direction, const Theme& theme);

} // namespace lanescope
