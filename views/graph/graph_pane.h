// Shows one side's scene through a camera, and turns mouse and keys into selections and camera moves.
#pragma once

#include "views/graph/camera.h"
#include "views/graph/minimap.h"
#include "views/state/workspace.h"

#include <QVariantAnimation>

namespace lanescope {

class GraphPane : public QWidget {
    Q_OBJECT

public:
    GraphPane(Workspace& workspace, Side side);

    /// Null while there is nothing to draw.
    const Scene* scene() const { return comparison_ ? &comparison_->scenes[side_] : nullptr; }
    const Camera& camera() const { return camera_; }
    bool isGliding() const { return glide_.remaining > 0; }

    /// With no comparison, the pane shows `placeholder`.
    void setComparison(std::shared_ptr<const Comparison> comparison, const QString& placeholder);
    void setCamera(const Camera& camera);
    /// Lets blocks glide from where `earlier` had them on the screen.
    void glideFrom(const Scene& earlier, const Camera& earlierCamera);

Q_SIGNALS:
    /// The user panned or zoomed.
    void steered(const lanescope::Camera& from);
    /// Follows `steered`.
    void zoomed(const lanescope::Camera& from, QPointF onScreen);
    void resized();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void steer(const Camera& camera);
    void zoomBy(double factor, QPointF onScreen);
    void refresh();
    int nodeAt(QPointF position) const;

    Workspace& workspace_;
    Side side_;
    std::shared_ptr<const Comparison> comparison_;
    QString placeholder_;
    Camera camera_;
    Minimap* minimap_;
    Glide glide_;
    QVariantAnimation animation_;
    std::optional<QPointF> grabbed_; ///< Where the button went down, and later where the drag last was.
    bool dragging_ = false;
};

} // namespace lanescope
