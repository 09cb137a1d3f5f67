// A highlight's sample as an image, for widgets that take no canvas.
#pragma once

#include "views/paint/theme.h"

#include <QPixmap>

namespace lanescope {

QPixmap swatchOf(Highlight highlight, const Theme& theme, double pixelRatio);

} // namespace lanescope
