#include "views/graph/camera.h"

#include <algorithm>

namespace lanescope {
namespace {

constexpr double margin = 8;
constexpr double revealMargin = 36;

QPointF middleOf(QSizeF size) {
    return {size.width() / 2, size.height() / 2};
}

} // namespace

QTransform Camera::transform() const {
    // Whole pixels keep lines and text from shimmering during a pan.
    const QPoint origin = (middleOf(view) - centre * zoom).toPoint();
    return {zoom, 0, 0, zoom, static_cast<double>(origin.x()), static_cast<double>(origin.y())};
}

Camera Camera::holding(QPointF point, QPointF onScreen) const {
    return {point + (middleOf(view) - onScreen) / zoom, zoom, view};
}

Camera Camera::zoomedTo(double newZoom, QPointF onScreen) const {
    const QPointF held = centre + (onScreen - middleOf(view)) / zoom;
    return Camera{centre, std::clamp(newZoom, minZoom, maxZoom), view}.holding(held, onScreen);
}

Camera Camera::revealing(const QRectF& rect) const {
    const auto along = [&](double at, double from, double to, double extent) {
        const double half = extent / 2 / zoom;
        if (from >= at - half && to <= at + half)
            return at;
        // Something far away goes to the middle, where its surroundings show.
        const double room = std::max(half - revealMargin / zoom, 0.0);
        const double wanted = to < at - 2 * half || from > at + 2 * half ? (from + to) / 2 : at;
        return std::min(std::max(wanted, to - room), from + room);
    };
    return {{along(centre.x(), rect.left(), rect.right(), view.width()),
             along(centre.y(), rect.top(), rect.bottom(), view.height())},
            zoom,
            view};
}

Camera Camera::keptNear(QSizeF scene) const {
    const QPointF slack = middleOf(view) * (0.6 / zoom);
    return {{std::clamp(centre.x(), -slack.x(), scene.width() + slack.x()),
             std::clamp(centre.y(), -slack.y(), scene.height() + slack.y())},
            zoom,
            view};
}

Camera Camera::atTopOf(QSizeF scene, double x) const {
    const double half = view.width() / 2 / zoom;
    const double across =
        scene.width() <= 2 * half ? scene.width() / 2 : std::clamp(x, half, scene.width() - half);
    return holding({across, 0}, {view.width() / 2, margin});
}

double Camera::zoomToFit(QSizeF scene) const {
    const double fit = std::min((view.width() - 2 * margin) / std::max(scene.width(), 1.0),
                                (view.height() - 2 * margin) / std::max(scene.height(), 1.0));
    return std::clamp(fit, minZoom, maxZoom);
}

} // namespace lanescope
