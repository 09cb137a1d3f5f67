// The colours of one line in the editor.
#pragma once

#include "views/paint/theme.h"

#include <QTextLayout>

namespace lanescope {

using Ranges = QList<QTextLayout::FormatRange>;

/// `inComment`, for both, says whether the line starts within a block comment.
bool endsInComment(const QString& line, bool inComment);
Ranges coloursOfC(const QString& line, bool inComment, const Theme& theme);
Ranges coloursOfLlvm(const QString& line, const Theme& theme);

} // namespace lanescope
