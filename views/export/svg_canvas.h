// Writes SVG. QSvgGenerator would need a font database, name a single font with no fallback, and
// repeat the painter's whole state for every shape.
#pragma once

#include "views/paint/canvas.h"

#include <QByteArray>

#include <optional>
#include <string>

namespace lanescope {

class SvgCanvas : public Canvas {
public:
    SvgCanvas(QSizeF size, std::string_view title);
    QByteArray finish();

    void box(const QRectF& rect, double radius, const QColor& fill, const Stroke& stroke = {}) override;
    void polygon(const QPolygonF& corners, const QColor& fill, const Stroke& stroke = {}) override;
    void route(const QPolygonF& points, const Stroke& stroke) override;
    void text(QPointF at, std::string_view utf8, const TextStyle& style) override;
    void push(QPointF offset, double opacity = 1) override;
    void pop() override;

private:
    template <typename... Parts>
    void write(const Parts&... parts) {
        (put(parts), ...);
    }
    void put(const char* markup) { out_.append(markup); }
    void put(double number);
    void put(QPointF point) { write(point.x(), " ", point.y()); }
    void put(const QColor& color);
    /// Escapes it.
    void put(std::string_view text);
    void endShape(const QColor& fill, const Stroke& stroke);

    /// Ends the line of text, if one is being written.
    template <typename... Parts>
    void begin(const Parts&... parts) {
        write(lineEnd_ ? "</text>\n" : "", parts...);
        lineEnd_.reset();
    }

    std::string out_;
    // Code comes token by token, and what carries on a line joins its element.
    std::optional<QPointF> lineEnd_;
    TextStyle lineStyle_;
};

} // namespace lanescope
