// Paints a line of code with its colours and marks, for a block in a graph or a row of a listing.
#pragma once

#include "views/paint/canvas.h"
#include "views/paint/theme.h"

namespace lanescope {

/// How a picture looks, as far as the user chooses it.
struct Look {
    const Theme* theme = &Theme::light();
    Highlights highlights = Highlights::defaults();
};

struct CodeLine {
    std::string_view text;
    const Instruction* instruction = nullptr; ///< Null for a line that is none.
    Change change = Change::Same;
};

/// Fills `row`: a gutter for the change and a badge, then at most `columns` characters.
void paintCodeLine(Canvas& canvas, const Look& look, const Syntax& syntax, const QRectF& row,
                   const CodeLine& line, double size, int columns);

} // namespace lanescope
