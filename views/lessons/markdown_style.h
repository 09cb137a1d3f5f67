// Markdown comes with no style sheet.
#pragma once

#include "views/paint/theme.h"

#include <QTextDocument>

namespace lanescope {

void dress(QTextDocument& page, const Theme& theme);

} // namespace lanescope
