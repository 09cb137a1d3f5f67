#include "views/graph/minimap.h"

#include <QMouseEvent>
#include <QPainter>

namespace lanescope {
namespace {

constexpr double inset = 5;

QRectF atLeast(QRectF rect, QSizeF least) {
    const QPointF centre = rect.center();
    rect.setSize(rect.size().expandedTo(least));
    rect.moveCenter(centre);
    return rect;
}

} // namespace

Minimap::Minimap(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setCursor(Qt::PointingHandCursor);
    setAccessibleName("Minimap");
    setToolTip("The whole graph. Click or drag to go there.");
}

void Minimap::setScene(const Scene* scene, const Look& look) {
    scene_ = scene;
    look_ = look;
    emphasis_ = {};
    map_ = {};
    update();
}

void Minimap::setMarks(const QRectF& visible, const Emphasis& emphasis) {
    if (emphasis_.heat != emphasis.heat)
        map_ = {};
    visible_ = visible;
    emphasis_ = emphasis;
    update();
}

QTransform Minimap::sceneToMap() const {
    const QSizeF scene = scene_->size.expandedTo({1, 1});
    return {(width() - 2 * inset) / scene.width(),
            0,
            0,
            std::min((height() - 2 * inset) / scene.height(), 0.4),
            inset,
            inset};
}

void Minimap::drawMap() {
    const Theme& theme = *look_.theme;
    map_ = QImage(size() * devicePixelRatioF(), QImage::Format_RGB32);
    map_.setDevicePixelRatio(devicePixelRatioF());
    map_.fill(theme.panel);
    QPainter painter(&map_);
    painter.fillRect(0, 0, 1, height(), theme.rule);
    const QTransform toMap = sceneToMap();
    for (const SceneFrame& frame : scene_->frames) {
        const Cycle& cycle = scene_->snapshot.cycles[frame.cycle];
        if (const auto kind = frameKindOf(cycle, look_.highlights))
            painter.fillRect(toMap.mapRect(frame.rect).toAlignedRect(),
                             wash(theme.panel, theme.of(*kind), 0.08 + 0.06 * std::min(cycle.depth, 4)));
    }
    if (const HeatOverlay* heat = emphasis_.heat.get()) {
        for (const bool isHot : {false, true})
            for (const SceneNode& node : scene_->nodes)
                if (const double share = heat->shareOf(node); (share > 0) == isHot)
                    painter.fillRect(atLeast(toMap.mapRect(node.rect), {2, 1}).toRect(),
                                     heatColor(theme, theme.rule, 2.5 * share));
        return;
    }
    // Many blocks share a pixel here, and those that the step changed should win it.
    for (const bool changed : {false, true})
        for (const SceneNode& node : scene_->nodes)
            if ((node.change != Change::Same) == changed) {
                const QRect rect = atLeast(toMap.mapRect(node.rect), {2, 1}).toRect();
                const double strength = (changed ? 1 : 0.5) * (rect.height() > 4 ? 0.45 : 1);
                painter.fillRect(rect, tint(theme.panel, summaryColor(node, look_), strength));
            }
}

void Minimap::paintEvent(QPaintEvent*) {
    if (!scene_)
        return;
    if (map_.size() != size() * devicePixelRatioF())
        drawMap();
    const Theme& theme = *look_.theme;
    const QTransform toMap = sceneToMap();
    QPainter painter(this);
    painter.drawImage(0, 0, map_);
    const auto tick = [&](int block, const QColor& color) {
        const double y = toMap.map(scene_->nodes[scene_->nodeOfBlock[block]].rect.center()).y();
        painter.fillRect(1, qRound(y) - 1, width(), 2, color);
    };
    for (const int block : emphasis_.matchingBlocks)
        tick(block, theme.match);
    if (emphasis_.selectedBlock != none)
        tick(emphasis_.selectedBlock, theme.accent);

    QColor glass = theme.accent;
    glass.setAlphaF(0.12F);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.accent);
    painter.setBrush(glass);
    painter.drawRoundedRect(
        atLeast(toMap.mapRect(visible_), {8, 8}) & QRectF(rect()).adjusted(2.5, 1.5, -1.5, -1.5), 2, 2);
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    if (!scene_ || !event->buttons().testFlag(Qt::LeftButton))
        return;
    QPointF point = sceneToMap().inverted().map(event->position());
    if (visible_.width() >= scene_->size.width())
        point.setX(scene_->size.width() / 2);
    Q_EMIT centreChosen(point);
}

} // namespace lanescope
