// The colours of one line in the editor.
#pragma once

#include "views/paint/theme.h"

#include <QTextLayout>

namespace lanescope {

using Ranges = QList<QTextLayout::FormatRange>;

Ranges coloursOfC(const QString& line, const Theme& theme);
Ranges coloursOfLlvm(const QString& line, const Theme& theme);

} // namespace lanescope
