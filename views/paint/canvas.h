// The few shapes that pictures are made of. Everything is painted through this, so that the screen and
// every export show the same.
#pragma once

#include <QColor>
#include <QPolygonF>
#include <QRectF>

#include <string_view>

namespace lanescope {

/// An invalid colour draws nothing, here and for fills.
struct Stroke {
    QColor color;
    double width = 1;
    bool dashed = false;

    static constexpr double dash = 5;
    static constexpr double gap = 3.5;
};

struct TextStyle {
    double size = 0;
    QColor color;
    bool bold = false;

    /// How far the baseline lies below the middle of a line.
    double drop() const { return 0.35 * size; }
};

class Canvas {
public:
    virtual ~Canvas() = default;

    virtual void box(const QRectF& rect, double radius, const QColor& fill, const Stroke& stroke = {}) = 0;
    virtual void polygon(const QPolygonF& corners, const QColor& fill, const Stroke& stroke = {}) = 0;
    /// A polyline with its corners rounded.
    virtual void route(const QPolygonF& points, const Stroke& stroke) = 0;
    /// Monospaced, from the middle of its left side.
    virtual void text(QPointF at, std::string_view utf8, const TextStyle& style) = 0;

    /// Moves and fades what is drawn until the matching `pop`.
    virtual void push(QPointF offset, double opacity = 1) = 0;
    virtual void pop() = 0;

    void disc(QPointF centre, double radius, const QColor& fill, const Stroke& stroke = {}) {
        box({centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius}, radius, fill, stroke);
    }
};

/// Where a route leaves its straight lines to round the corner at `points[index]`.
std::pair<QPointF, QPointF> roundedCorner(const QPolygonF& points, qsizetype index);

} // namespace lanescope
