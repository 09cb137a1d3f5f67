#include "views/graph/graph_pane.h"

#include "views/graph/framing.h"
#include "views/graph/graph_menu.h"
#include "views/graph/tooltip.h"
#include "views/paint/painter_canvas.h"
#include "views/scene/fold_choices.h"
#include "views/scene/walk.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

namespace lanescope {
namespace {

constexpr int glideMilliseconds = 220;
constexpr double zoomPerWheelUnit = 1.0015;

std::optional<Move> moveFor(const QKeyEvent& event) {
    const bool shifted = event.modifiers().testFlag(Qt::ShiftModifier);
    switch (event.key()) {
    case Qt::Key_Down: return Move::Down;
    case Qt::Key_Up: return Move::Up;
    case Qt::Key_Left: return shifted ? std::optional(Move::Left) : std::nullopt;
    case Qt::Key_Right: return shifted ? std::optional(Move::Right) : std::nullopt;
    case Qt::Key_T: return Move::True;
    case Qt::Key_F: return Move::False;
    default: return std::nullopt;
    }
}

} // namespace

GraphPane::GraphPane(Workspace& workspace, Side side)
    : workspace_(workspace), side_(side), minimap_(new Minimap(this)) {
    setObjectName(side == Side::Before ? "beforePane" : "afterPane");
    setAccessibleName(side == Side::Before ? "Graph before the step" : "Graph after the step");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(140, 120);
    minimap_->hide();

    animation_.setStartValue(1.0);
    animation_.setEndValue(0.0);
    animation_.setDuration(glideMilliseconds);
    animation_.setEasingCurve(QEasingCurve::OutCubic);
    connect(&animation_, &QVariantAnimation::valueChanged, this, [this](const QVariant& remaining) {
        glide_.remaining = glide_.offsets.empty() ? 0 : remaining.toDouble();
        update();
    });
    connect(minimap_, &Minimap::centreChosen, this,
            [this](QPointF point) { steer({point, camera_.zoom, camera_.view}); });
    connect(&workspace.selection, &Selection::changed, this, &GraphPane::refresh);
    connect(&workspace.options, &ViewOptions::lookChanged, this, [this] {
        minimap_->setScene(scene(), workspace_.options.look());
        refresh();
    });
}

void GraphPane::setComparison(std::shared_ptr<const Comparison> comparison, const QString& placeholder) {
    animation_.stop();
    glide_ = {};
    comparison_ = std::move(comparison);
    placeholder_ = placeholder;
    minimap_->setScene(scene(), workspace_.options.look());
    refresh();
}

void GraphPane::setCamera(const Camera& camera) {
    camera_ = camera;
    refresh();
}

void GraphPane::steer(const Camera& camera) {
    if (!scene())
        return;
    const Camera from = camera_;
    setCamera(camera.keptNear(scene()->size));
    Q_EMIT steered(from);
}

void GraphPane::zoomBy(double factor, QPointF onScreen) {
    const Camera from = camera_;
    steer(camera_.zoomedTo(camera_.zoom * factor, onScreen));
    if (scene())
        Q_EMIT zoomed(from, onScreen);
}

void GraphPane::refresh() {
    workspace_.sight.visible[side_] = camera_.visible();
    // The selection hears of a new picture before the pane does, and its indices then fit only that one.
    if (comparison_ && comparison_.get() != workspace_.presenter.comparison())
        return;
    const bool fits = !scene() || camera_.zoomToFit(scene()->size) >= camera_.zoom * 0.97;
    minimap_->setVisible(!fits);
    if (!fits)
        minimap_->setMarks(camera_.visible(), workspace_.selection.emphasis(side_));
    update();
}

void GraphPane::glideFrom(const Scene& earlier, const Camera& earlierCamera) {
    const auto earlierBlock = earlier.snapshot.indexById();
    const QTransform toHere = earlierCamera.transform() * camera_.transform().inverted();
    const QRectF visible = camera_.visible();

    Glide glide{std::vector<std::optional<QPointF>>(scene()->nodes.size()), 1};
    bool anythingMoves = false;
    for (int index = 0; index < glide.offsets.size(); ++index) {
        const SceneNode& node = scene()->nodes[index];
        if (const auto found = earlierBlock.find(scene()->idOf(index)); found != earlierBlock.end())
            glide.offsets[index] =
                toHere.map(anchorOf(earlier, found->second)) - anchorOf(*scene(), node.block());
        if (node.rect.intersects(visible))
            anythingMoves |=
                !glide.offsets[index] || glide.offsets[index]->manhattanLength() * camera_.zoom > 6;
    }
    if (!anythingMoves)
        return;
    glide_ = std::move(glide);
    animation_.start();
}

void GraphPane::paintEvent(QPaintEvent*) {
    const Look& look = workspace_.options.look();
    QPainter painter(this);
    painter.fillRect(rect(), look.theme->canvas);
    if (!scene() || scene()->nodes.empty()) {
        painter.setPen(look.theme->muted);
        painter.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
        return;
    }
    painter.setTransform(camera_.transform());
    const QRectF visible = camera_.visible();
    PainterCanvas canvas(painter, visible);
    paintScene(canvas, *scene(), look, workspace_.selection.emphasis(side_), {visible, camera_.zoom}, glide_);
}

void GraphPane::resizeEvent(QResizeEvent*) {
    // The top stays where it is.
    if (!camera_.view.isEmpty())
        camera_.centre.ry() += (height() - camera_.view.height()) / 2 / camera_.zoom;
    camera_.view = size();
    minimap_->setGeometry(width() - Minimap::breadth, 0, Minimap::breadth, height());
    refresh();
    Q_EMIT resized();
}

int GraphPane::nodeAt(QPointF position) const {
    return scene() ? scene()->nodeAt(camera_.toScene(position)) : none;
}

void GraphPane::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton || event->button() == Qt::MiddleButton)
        grabbed_ = event->position();
    else if (event->button() == Qt::BackButton || event->button() == Qt::ForwardButton)
        workspace_.history.go(event->button() == Qt::BackButton ? -1 : 1);
}

void GraphPane::mouseMoveEvent(QMouseEvent* event) {
    if (!grabbed_)
        return;
    const QPointF moved = event->position() - *grabbed_;
    if (!dragging_ && moved.manhattanLength() < QApplication::startDragDistance())
        return;
    dragging_ = true;
    setCursor(Qt::ClosedHandCursor);
    grabbed_ = event->position();
    steer({camera_.centre - moved / camera_.zoom, camera_.zoom, camera_.view});
}

void GraphPane::mouseReleaseEvent(QMouseEvent* event) {
    if (grabbed_ && !dragging_ && event->button() == Qt::LeftButton) {
        const int node = nodeAt(event->position());
        workspace_.selection.select(
            side_, node == none ? none : scene()->nodes[node].block(),
            node == none ? none : scene()->instructionAt(node, camera_.toScene(event->position())));
    }
    grabbed_.reset();
    dragging_ = false;
    unsetCursor();
}

void GraphPane::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!scene())
        return;
    ViewOptions& options = workspace_.options;
    const int node = nodeAt(event->position());
    const int frame = scene()->frameAt(camera_.toScene(event->position()));
    if (node != none && scene()->nodes[node].group.isFolded())
        options.setFolding(withUnfolded(options.folding(), *scene(), node));
    else if (node == none && frame != none)
        options.setFolding(
            withFolded(options.folding(),
                       foldOf(scene()->snapshot, scene()->snapshot.cycles[scene()->frames[frame].cycle])));
}

void GraphPane::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier))
        return zoomBy(std::pow(zoomPerWheelUnit, event->angleDelta().y()), event->position());
    QPointF moved =
        event->pixelDelta().isNull() ? QPointF(event->angleDelta()) * 0.8 : QPointF(event->pixelDelta());
    if (event->modifiers().testFlag(Qt::ShiftModifier) && moved.x() == 0)
        moved = moved.transposed();
    steer({camera_.centre - moved / camera_.zoom, camera_.zoom, camera_.view});
}

void GraphPane::keyPressEvent(QKeyEvent* event) {
    if (!scene())
        return QWidget::keyPressEvent(event);
    if (event->key() == Qt::Key_PageDown || event->key() == Qt::Key_PageUp) {
        if (minimap_->isHidden())
            return; // all of the graph is in view
        const double page = 0.85 * height() / camera_.zoom * (event->key() == Qt::Key_PageDown ? 1 : -1);
        return steer({camera_.centre + QPointF(0, page), camera_.zoom, camera_.view});
    }
    const auto move = moveFor(*event);
    if (!move)
        return QWidget::keyPressEvent(event);
    if (const int block = follow(*scene(), workspace_.selection.block(side_), *move); block != none)
        workspace_.selection.select(side_, block);
}

void GraphPane::contextMenuEvent(QContextMenuEvent* event) {
    if (!scene())
        return;
    const int selected = workspace_.selection.block(side_);
    const bool byKey = event->reason() == QContextMenuEvent::Keyboard;
    const int selectedNode = byKey && selected != none ? scene()->nodeOfBlock[selected] : none;
    const int node = byKey ? selectedNode : nodeAt(event->pos());
    if (node != none && !byKey)
        workspace_.selection.select(side_, scene()->nodes[node].block());
    createGraphMenu(workspace_, *scene(), node, this)->popup(event->globalPos());
}

bool GraphPane::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && scene()) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), tooltipAt(*scene(), camera_.toScene(help->pos())), this);
        return true;
    }
    if (event->type() == QEvent::NativeGesture)
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event);
            pinch->gestureType() == Qt::ZoomNativeGesture) {
            zoomBy(1 + pinch->value(), pinch->position());
            return true;
        }
    return QWidget::event(event);
}

} // namespace lanescope
