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
/// One of resources/icons, in the colours of the theme.
QIcon toolIcon(const QString& name, const Theme& theme);

} // namespace lanescope
