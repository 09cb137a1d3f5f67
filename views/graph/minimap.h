// A map of the whole graph along a pane's edge, which also serves as its scroll bar. Structurized graphs
// are a hundred times taller than wide, so it is squeezed to fit and not to scale.
#pragma once

#include "views/paint/scene_painter.h"

#include <QWidget>

namespace lanescope {

class Minimap : public QWidget {
    Q_OBJECT

public:
    static constexpr int breadth = 44;

    explicit Minimap(QWidget* parent);
    /// The scene lives until the next call.
    void setScene(const Scene* scene, const Look& look);
    void setMarks(const QRectF& visible, const Emphasis& emphasis);

Q_SIGNALS:
    void centreChosen(QPointF point);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QTransform sceneToMap() const;
    void drawMap();

    const Scene* scene_ = nullptr;
    Look look_;
    QImage map_;
    QRectF visible_;
    Emphasis emphasis_;
};

} // namespace lanescope
