#include "views/paint/painter_canvas.h"

#include "core/model/hash.h"
#include "views/scene/sizes.h"

#include <QGlyphRun>
#include <QPainterPath>
#include <QRawFont>

#include <map>

namespace lanescope {
namespace {

/// Below this scale, round corners and dashes are too small to see.
constexpr double fineScale = 0.3;

const QRawFont& rawFont(const TextStyle& style) {
    // A raw font belongs to one thread. Never destroyed, as that would happen after the application is gone.
    thread_local auto& fonts = *new std::map<std::pair<double, bool>, QRawFont>;
    const auto [found, isNew] = fonts.try_emplace({style.size, style.bold});
    if (isNew) {
        found->second = QRawFont::fromFont(codeFont(style.size, style.bold));
        found->second.setPixelSize(style.size);
    }
    return found->second;
}

} // namespace

QFont codeFont(double pixelSize, bool bold) {
    QFont font(QStringList{"JetBrains Mono", "DejaVu Sans Mono", "monospace"});
    font.setStyleHint(QFont::Monospace, QFont::PreferNoShaping); // no ligatures in code
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setPixelSize(qRound(pixelSize));
    font.setBold(bold);
    return font;
}

PainterCanvas::PainterCanvas(QPainter& painter, const QRectF& visible)
    : painter_(painter), visible_(visible), scale_(visible.isNull() ? 1 : painter.worldTransform().m11()) {
    painter.setRenderHint(QPainter::Antialiasing, scale_ >= fineScale);
}

void PainterCanvas::use(const QColor& fill, const Stroke& stroke) {
    painter_.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    if (!stroke.color.isValid())
        return painter_.setPen(Qt::NoPen);
    QPen pen(stroke.color, scale_ < fineScale && stroke.width * scale_ < 1 ? 0 : stroke.width, Qt::SolidLine,
             Qt::FlatCap, Qt::RoundJoin);
    if (stroke.dashed && scale_ >= fineScale)
        pen.setDashPattern({Stroke::dash / stroke.width, Stroke::gap / stroke.width});
    painter_.setPen(pen);
}

void PainterCanvas::box(const QRectF& rect, double radius, const QColor& fill, const Stroke& stroke) {
    // The frame of a long loop may be a hundred screens tall; only its visible stretch is worth stroking.
    QRectF shown = rect;
    if (!visible_.isNull() && rect.height() > 2 * visible_.height()) {
        constexpr double period = Stroke::dash + Stroke::gap;
        const double hiddenAbove = visible_.top() - rect.top() - 4 * radius;
        shown.setTop(rect.top() + std::max(0.0, period * std::floor(hiddenAbove / period)));
        shown.setBottom(std::min(rect.bottom(), shown.top() + visible_.height() + 8 * radius + 2 * period));
    }
    if (radius == 0 && !stroke.color.isValid())
        return painter_.fillRect(shown, fill);
    use(fill, stroke);
    if (scale_ < fineScale)
        painter_.drawRect(shown);
    else
        painter_.drawRoundedRect(shown, radius, radius);
}

void PainterCanvas::polygon(const QPolygonF& corners, const QColor& fill, const Stroke& stroke) {
    use(fill, stroke);
    painter_.drawPolygon(corners);
}

void PainterCanvas::segment(QPointF from, QPointF to, const Stroke& stroke) {
    // Always top down, from a whole number of dashes, so that dashes on a shared lane coincide and stay put.
    if (from.y() > to.y() || (from.y() == to.y() && from.x() > to.x()))
        std::swap(from, to);
    if (!visible_.isNull()) {
        if (!QRectF(from, to).normalized().adjusted(-2, -2, 2, 2).intersects(visible_))
            return;
        if (from.x() == to.x()) {
            from.setY(std::max(from.y(), visible_.top()));
            to.setY(std::min(to.y(), visible_.bottom()));
        }
    }
    const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
    if (!painted_
             .insert(hashOf(bits(from.x()), bits(from.y()), bits(to.x()), bits(to.y()), stroke.color.rgb(),
                            bits(stroke.width)))
             .second)
        return;
    if (painter_.pen().style() != Qt::SolidLine) {
        constexpr double period = Stroke::dash + Stroke::gap;
        QPen pen = painter_.pen();
        pen.setDashOffset(
            std::fmod(std::fmod(from.x() == to.x() ? from.y() : from.x(), period) + period, period) /
            stroke.width);
        painter_.setPen(pen);
    }
    painter_.drawLine(from, to);
}

void PainterCanvas::route(const QPolygonF& points, const Stroke& stroke) {
    use({}, stroke);
    QPointF from = points.front();
    QPainterPath corners;
    for (qsizetype index = 1; index + 1 < points.size(); ++index) {
        const QPointF corner = points[index];
        const auto [in, out] = scale_ < fineScale ? std::pair(corner, corner) : roundedCorner(points, index);
        segment(std::exchange(from, out), in, stroke);
        if (in != out && (visible_.isNull() || visible_.intersects(QRectF(in, out).normalized()))) {
            corners.moveTo(in);
            corners.quadTo(corner, out);
        }
    }
    segment(from, points.back(), stroke);
    if (!corners.isEmpty()) {
        use({}, {stroke.color, stroke.width});
        painter_.drawPath(corners);
    }
}

void PainterCanvas::text(QPointF at, std::string_view utf8, const TextStyle& style) {
    const QString string = QString::fromUtf8(utf8);
    const QRawFont& font = rawFont(style);
    const QList<quint32> glyphs = font.glyphIndexesForString(string);
    const QPointF origin = at + QPointF(0, style.drop());
    painter_.setPen(style.color);
    if (glyphs.contains(0)) { // another font has to supply a character
        painter_.setFont(codeFont(style.size, style.bold));
        return painter_.drawText(origin, string);
    }
    // Placing glyphs on the scene's own grid needs no shaping, and keeps text inside its box in any font.
    QList<QPointF> positions(glyphs.size());
    for (qsizetype index = 0; index < positions.size(); ++index)
        positions[index].setX(static_cast<double>(index) * style.size * sizes::advance);
    QGlyphRun run;
    run.setRawFont(font);
    run.setGlyphIndexes(glyphs);
    run.setPositions(positions);
    painter_.drawGlyphRun(origin, run);
}

void PainterCanvas::push(QPointF offset, double opacity) {
    painter_.save();
    painter_.translate(offset);
    painter_.setOpacity(painter_.opacity() * opacity);
    painted_.clear();
}

void PainterCanvas::pop() {
    painter_.restore();
    painted_.clear();
}

} // namespace lanescope
