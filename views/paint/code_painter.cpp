#include "views/paint/code_painter.h"

#include "views/paint/marks.h"
#include "views/scene/sizes.h"

#include <QVarLengthArray>

namespace lanescope {
namespace {

void paintGutter(Canvas& canvas, const Look& look, const QRectF& row, const CodeLine& line) {
    const Theme& theme = *look.theme;
    const double y = row.center().y();
    if (line.change != Change::Same) {
        QColor wash = theme.of(line.change);
        wash.setAlphaF(0.12F);
        canvas.box(row, 0, wash);
        canvas.text({row.left() + 4, y}, line.change == Change::Added ? "+" : "-",
                    {sizes::codeText, theme.of(line.change), true});
    }
    if (!line.instruction)
        return;
    for (const Badge& badge : badgesOf(*line.instruction)) {
        if (!look.highlights.has(badge.highlight))
            continue;
        // The instruction itself says which mask operation it is.
        if (badge.highlight == Highlight::MaskOp)
            canvas.box({row.left() + 15, y - 4, 9, 8}, 2, theme.mask);
        else
            paintBadge(canvas, theme, {row.left() + 13, y}, badge);
        return;
    }
}

} // namespace

void paintCodeLine(Canvas& canvas, const Look& look, const Syntax& syntax, const QRectF& row,
                   const CodeLine& line, double size, int columns) {
    paintGutter(canvas, look, row, line);
    const bool isCut = sizes::firstColumns(line.text, columns).size() < line.text.size();
    int room = columns - isCut;
    QPointF at(row.left() + sizes::gutter, row.center().y());
    QVarLengthArray<QRectF, 16> underlines;
    // Splitting a little more than is shown keeps a name that is cut in its right colour.
    for (Span span :
         syntax.split(sizes::firstColumns(line.text, columns + 120), line.instruction != nullptr)) {
        if (room <= 0)
            break;
        if (span.token == Token::DivergentValue && !look.highlights.has(Highlight::DivergentValue))
            span.token = Token::Value;
        std::string text(sizes::firstColumns(span.text, room));
        std::ranges::replace(text, '\t', ' ');
        const double width = sizes::textWidth(text, size);
        canvas.text(at, text, {size, look.theme->of(span.token)});
        if (span.token == Token::DivergentValue)
            underlines.emplace_back(at.x(), at.y() + size * 0.55, width, 0.9);
        at.rx() += width;
        room -= sizes::columns(text);
    }
    if (isCut)
        canvas.text(at, "…", {size, look.theme->faint});
    for (const QRectF& underline : underlines)
        canvas.box(underline, 0, look.theme->divergent);
}

} // namespace lanescope
