#include "views/paint/canvas.h"

namespace lanescope {

std::pair<QPointF, QPointF> roundedCorner(const QPolygonF& points, qsizetype index) {
    const QPointF corner = points[index];
    const QPointF in = points[index - 1] - corner;
    const QPointF out = points[index + 1] - corner;
    const double radius = std::min({6.0, in.manhattanLength() / 2, out.manhattanLength() / 2});
    if (radius == 0)
        return {corner, corner};
    return {corner + in * (radius / in.manhattanLength()), corner + out * (radius / out.manhattanLength())};
}

} // namespace lanescope
