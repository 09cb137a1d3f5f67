// For the panels that show rich text.
#pragma once

#include "views/paint/theme.h"

#include <QString>

namespace lanescope {

/// Users' text, shortened if it is very long, so that it stays text.
QString escaped(std::string_view text);
/// The same with a capital and a full stop.
QString sentence(std::string_view text);
/// Users' text as a tooltip, which Qt would take for rich text if it looked like that. It wraps.
QString tooltipOf(const QString& text);

QString richTextStyle(const Theme& theme);

} // namespace lanescope
