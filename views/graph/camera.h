// Which part of a scene a pane shows.
#pragma once

#include <QRectF>
#include <QTransform>

namespace lanescope {

struct Camera {
    static constexpr double minZoom = 0.002;
    static constexpr double maxZoom = 4;

    QPointF centre; ///< In the scene.
    double zoom = 1;
    QSizeF view; ///< On the screen.

    /// From the scene to the screen.
    QTransform transform() const;
    QPointF toScreen(QPointF point) const { return transform().map(point); }
    QPointF toScene(QPointF point) const { return transform().inverted().map(point); }
    QRectF visible() const { return transform().inverted().mapRect(QRectF({}, view)); }

    /// Moved so that a point of the scene appears at this place on the screen.
    Camera holding(QPointF point, QPointF onScreen) const;
    /// Zoomed with the given place on the screen standing still.
    Camera zoomedTo(double newZoom, QPointF onScreen) const;
    /// Moved as little as shows the rectangle, or as much of it as fits from its top left.
    Camera revealing(const QRectF& rect) const;
    /// Moved so that some of the scene stays in view.
    Camera keptNear(QSizeF scene) const;
    /// Shows the scene's top, and its whole width if that fits, else what lies around `x`.
    Camera atTopOf(QSizeF scene, double x) const;
    /// The zoom at which a scene of this size just fits.
    double zoomToFit(QSizeF scene) const;
};

} // namespace lanescope
