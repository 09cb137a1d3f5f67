// Paints on the screen, on images and into PDF.
#pragma once

#include "views/paint/canvas.h"

#include <QFont>
#include <QPainter>

#include <unordered_set>

namespace lanescope {

QFont codeFont(double pixelSize, bool bold = false);

class PainterCanvas : public Canvas {
public:
    /// Routes are cut to `visible`, given in the painter's coordinates. A null one stands for everything.
    explicit PainterCanvas(QPainter& painter, const QRectF& visible = {});

    void box(const QRectF& rect, double radius, const QColor& fill, const Stroke& stroke = {}) override;
    void polygon(const QPolygonF& corners, const QColor& fill, const Stroke& stroke = {}) override;
    void route(const QPolygonF& points, const Stroke& stroke) override;
    void text(QPointF at, std::string_view utf8, const TextStyle& style) override;
    void push(QPointF offset, double opacity = 1) override;
    void pop() override;

private:
    void use(const QColor& fill, const Stroke& stroke);
    void segment(QPointF from, QPointF to, const Stroke& stroke);

    QPainter& painter_;
    QRectF visible_;
    double scale_;
    /// Edges to one block share a lane, which would otherwise be painted once for each.
    std::unordered_set<std::uint64_t> painted_;
};

} // namespace lanescope
