#include "views/paint/drawing.h"

#include "views/paint/painter_canvas.h"

#include <QJsonObject>

namespace lanescope {
namespace {

class JsonCanvas : public Canvas {
public:
    void box(const QRectF& rect, double radius, const QColor& fill, const Stroke& stroke) override {
        add("box", {rect.topLeft(), rect.bottomRight()}, {of(fill), of(stroke), of(radius)});
    }
    void polygon(const QPolygonF& corners, const QColor& fill, const Stroke& stroke) override {
        add("polygon", corners, {of(fill), of(stroke)});
    }
    void route(const QPolygonF& points, const Stroke& stroke) override {
        add("route", points, {of(QColor()), of(stroke)});
    }
    void text(QPointF at, std::string_view utf8, const TextStyle& style) override {
        add("text", {at}, {of(style.color), QString::fromUtf8(utf8), style.size, style.bold});
    }
    void push(QPointF offset, double opacity) override { add("push", {offset}, {of(opacity)}); }
    void pop() override { add("pop", {}, {}); }

    static double of(double number) { return std::round(number * 100) / 100; }
    static QJsonValue of(const QList<QPointF>& points) {
        QJsonArray numbers;
        for (const QPointF point : points)
            numbers << of(point.x()) << of(point.y());
        return numbers;
    }

    QJsonArray shapes;

private:
    static QJsonValue of(const QColor& color) { return color.isValid() ? color.name(QColor::HexArgb) : ""; }
    static QJsonValue of(const Stroke& stroke) {
        return QJsonArray{of(stroke.color), of(stroke.width), stroke.dashed};
    }
    void add(const char* kind, const QList<QPointF>& points, QJsonArray rest) {
        rest.prepend(of(points));
        rest.prepend(kind);
        shapes.append(rest);
    }
};

QPolygonF pointsFrom(const QJsonValue& json) {
    constexpr double farthest = 1e6;
    const QJsonArray numbers = json.toArray();
    QPolygonF points;
    for (qsizetype at = 0; at + 1 < numbers.size(); at += 2)
        points << QPointF(std::clamp(numbers[at].toDouble(), -farthest, farthest),
                          std::clamp(numbers[at + 1].toDouble(), -farthest, farthest));
    return points;
}

QRectF rectOfCorners(const QPolygonF& corners) {
    return corners.size() == 2 ? QRectF(corners.front(), corners.back()) : QRectF();
}

void paintShapes(Canvas& canvas, const QJsonArray& shapes) {
    int depth = 0;
    for (const QJsonValue shape : shapes) {
        const QString kind = shape[0].toString();
        const QPolygonF points = pointsFrom(shape[1]);
        const QColor color(shape[2].toString());
        const Stroke stroke{QColor(shape[3][0].toString()), std::clamp(shape[3][1].toDouble(), 0.1, 100.0),
                            shape[3][2].toBool()};
        if (kind == "pop" && depth > 0) {
            canvas.pop();
            --depth;
        } else if (points.empty()) {
            continue;
        } else if (kind == "push") {
            canvas.push(points.front(), shape[2].toDouble());
            ++depth;
        } else if (kind == "box") {
            canvas.box(rectOfCorners(points), std::clamp(shape[4].toDouble(), 0.0, 100.0), color, stroke);
        } else if (kind == "polygon") {
            canvas.polygon(points, color, stroke);
        } else if (kind == "route") {
            canvas.route(points, stroke);
        } else if (kind == "text") {
            const double size = std::round(2 * std::clamp(shape[4].toDouble(), 1.0, 100.0)) / 2;
            canvas.text(points.front(), shape[3].toString().toStdString(), {size, color, shape[5].toBool()});
        }
    }
    for (; depth > 0; --depth)
        canvas.pop();
}

} // namespace

void addToDrawing(QJsonArray& drawing, const QRectF& place, const QRectF& window,
                  const std::function<void(Canvas&)>& paint) {
    JsonCanvas canvas;
    paint(canvas);
    drawing.append(QJsonObject{{"place", JsonCanvas::of({place.topLeft(), place.bottomRight()})},
                               {"window", JsonCanvas::of({window.topLeft(), window.bottomRight()})},
                               {"shapes", canvas.shapes}});
}

void paintDrawing(QPainter& painter, const QJsonArray& drawing) {
    for (const QJsonValue part : drawing) {
        const QRectF place = rectOfCorners(pointsFrom(part["place"]));
        const QRectF window = rectOfCorners(pointsFrom(part["window"]));
        if (window.width() < 1 || place.width() < 1 || place.width() > 16 * window.width())
            continue;
        painter.save();
        painter.setClipRect(place, Qt::IntersectClip);
        painter.translate(place.topLeft());
        painter.scale(place.width() / window.width(), place.width() / window.width());
        painter.translate(-window.topLeft());
        PainterCanvas canvas(painter);
        paintShapes(canvas, part["shapes"].toArray());
        painter.restore();
    }
}

} // namespace lanescope
