#include "views/lanes/timeline.h"

#include "core/client/diff/plain_mir.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "views/controls/rich_text.h"
#include "views/paint/painter_canvas.h"
#include "views/scene/sizes.h"

#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

namespace lanescope {
namespace {

constexpr int rowHeight = 15;
constexpr int headingHeight = 38;
constexpr int margin = 8;
constexpr int blockColumns = 6; ///< Of machine code, whose opcodes follow.
constexpr int lanesToATick = 8;

int nameColumnsOf(const WaveRun* run) {
    return run && run->level != Level::Ir ? 24 : 13;
}

} // namespace

Timeline::Timeline(Workspace& workspace, Side side) : workspace_(workspace), side_(side) {
    setObjectName(side == Side::Before ? "beforeTimeline" : "afterTimeline");
    setAccessibleName(side == Side::Before ? "Lanes before the step" : "Lanes after the step");
    setFrameShape(QFrame::NoFrame);
    setMinimumWidth(170);
    connect(&workspace.wave, &WavePlayer::moved, this, &Timeline::refresh);
    connect(&workspace.options, &ViewOptions::presentsChanged, this, &Timeline::refresh);
    connect(&workspace.selection, &Selection::changed, viewport(), qOverload<>(&QWidget::update));
    connect(&workspace.options, &ViewOptions::lookChanged, viewport(), qOverload<>(&QWidget::update));
}

double Timeline::scale() const {
    return workspace_.options.presents() ? 1.6 : 1;
}

int Timeline::rowsInView() const {
    return std::max(static_cast<int>(viewport()->height() / scale() - headingHeight) / rowHeight, 1);
}

QRectF Timeline::cellRect(int visit, int lane) const {
    return QTransform::fromScale(scale(), scale()).mapRect(plainCellRect(visit, lane));
}

QRectF Timeline::plainCellRect(int visit, int lane) const {
    const int size = run() ? run()->size : maxLanes;
    const double stripLeft = 2 * margin + nameColumnsOf(run()) * sizes::codeText * sizes::advance;
    const double room = (width() / scale() - stripLeft - 2 * margin) / size;
    const double cell = std::min(room >= 3 ? std::floor(room) : room, 12.0);
    return {std::round(stripLeft) + lane * cell,
            static_cast<double>(headingHeight + (visit - verticalScrollBar()->value()) * rowHeight), cell,
            rowHeight};
}

int Timeline::visitAt(QPointF position) const {
    position /= scale();
    const int visit = verticalScrollBar()->value() +
                      static_cast<int>(std::floor((position.y() - headingHeight) / rowHeight));
    return run() && position.y() >= headingHeight && visit < run()->visits.size() ? visit : none;
}

int Timeline::laneAt(QPointF position) const {
    const int lane =
        static_cast<int>(std::floor((position.x() - cellRect(0, 0).left()) / cellRect(0, 0).width()));
    return run() && lane >= 0 && lane < run()->size ? lane : none;
}

QString Timeline::heading() const {
    if (!run())
        return {};
    const QString side =
        !workspace_.presenter.shown().hasBefore
            ? ""
            : QString::fromStdString(roleOf(workspace_.presenter.shown().captions[side_], side_) + ": ");
    if (run()->ending != Ending::Finished)
        return side + QString::fromStdString(describeEnding(*run()));
    return side +
           QString("%1 run · lane utilisation %2%")
               .arg(QString::fromStdString(counted(std::ssize(run()->visits),
                                                   run()->level == Level::Ir ? "block" : "instruction")) +
                        (run()->visitsAreCut ? " and more" : ""),
                    QString::number(qRound(100 * run()->utilisation())));
}

void Timeline::refresh() {
    QScrollBar& bar = *verticalScrollBar();
    bar.setPageStep(rowsInView());
    bar.setMaximum(run() ? std::max(static_cast<int>(run()->visits.size()) - rowsInView(), 0) : 0);
    if (const int visit = workspace_.wave.visit(side_); visit != none)
        bar.setValue(std::clamp(bar.value(), visit - rowsInView() + 1, visit));
    setAccessibleDescription(heading());
    viewport()->update();
}

void Timeline::resizeEvent(QResizeEvent*) {
    refresh();
}

void Timeline::paintEvent(QPaintEvent*) {
    const Theme& theme = workspace_.options.theme();
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme.panel);
    if (!run())
        return;
    painter.scale(scale(), scale());
    const int room = static_cast<int>(viewport()->width() / scale());
    painter.setPen(run()->ending == Ending::Finished || run()->visits.empty() ? theme.muted : theme.removed);
    painter.drawText(QRect(margin, 0, room - margin, 24), Qt::AlignVCenter,
                     fontMetrics().elidedText(heading(), Qt::ElideRight, room - 2 * margin));
    if (run()->visits.empty())
        return;

    PainterCanvas canvas(painter);
    const int top = verticalScrollBar()->value();
    const int end = std::min<int>(top + rowsInView() + 1, std::ssize(run()->visits));
    const Snapshot& snapshot = workspace_.presenter.comparison()->snapshots[side_];
    for (int index = top; index < end; ++index) {
        const Visit& visit = run()->visits[index];
        const Block& block = snapshot.blocks[visit.block];
        const QRectF strip = plainCellRect(index, 0) | plainCellRect(index, run()->size - 1);
        const bool isCurrent = index == workspace_.wave.visit(side_);
        if (isCurrent || visit.block == workspace_.selection.block(side_))
            canvas.box({0, strip.top(), static_cast<double>(room), rowHeight}, 0,
                       wash(theme.panel, theme.accent, isCurrent ? 0.3 : 0.1));
        const auto role = highlightOf(block.role);
        if (visit.entersBlock)
            canvas.text({margin, strip.center().y()}, sizes::shortened(block.name, nameColumnsOf(run())),
                        {sizes::codeText, role ? theme.of(*role) : theme.text, isCurrent});
        if (visit.instruction != none)
            canvas.text(
                {margin + blockColumns * sizes::codeText * sizes::advance, strip.center().y()},
                sizes::shortened(std::string(opcodeIn(snapshot.textAt({visit.block, visit.instruction}))),
                                 nameColumnsOf(run()) - blockColumns),
                {sizes::codeText, isCurrent ? theme.text : theme.muted, isCurrent});
        paintLaneStrip(canvas, theme, strip.adjusted(0, 1, 0, -1), visit.lanes, run()->size,
                       workspace_.wave.lane());
    }
    const double bottom = plainCellRect(end, 0).top();
    const int lanesToALabel = plainCellRect(0, 0).width() >= 2.5 ? lanesToATick : 2 * lanesToATick;
    for (int lane = 0; lane < run()->size; ++lane) {
        const QRectF cell = plainCellRect(top, lane);
        if (lane % lanesToALabel == 0)
            canvas.text({cell.left(), headingHeight - 7.0}, std::to_string(lane),
                        {sizes::badgeText, theme.muted});
        if (lane > 0 && (lane % lanesToATick == 0 || cell.width() >= 4))
            canvas.box({cell.left(), cell.top(), 1, bottom - cell.top()}, 0,
                       QColor(theme.panel.red(), theme.panel.green(), theme.panel.blue(),
                              lane % lanesToATick == 0 ? 255 : 110));
    }
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    WavePlayer& wave = workspace_.wave;
    if (const int lane = laneAt(event->position()); lane != none)
        wave.pickLane(lane == wave.lane() && visitAt(event->position()) == wave.visit(side_) ? none : lane);
    mouseMoveEvent(event);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    if (const int visit = visitAt(event->position()); visit != none)
        workspace_.wave.goTo(side_, visit);
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Down && event->key() != Qt::Key_Up)
        return QAbstractScrollArea::keyPressEvent(event);
    workspace_.wave.goTo(side_, workspace_.wave.visit(side_) + (event->key() == Qt::Key_Down ? 1 : -1));
}

bool Timeline::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text = run() && run()->ending == Ending::Finished
                       ? heading() + ". That is the share of lanes that were on, over all instructions."
                       : heading();
    if (const int index = visitAt(help->pos()); index != none) {
        const Visit& visit = run()->visits[index];
        text = QString::fromStdString(
            workspace_.presenter.comparison()->snapshots[side_].blocks[visit.block].name + ": " +
            lanesNamed(visit.lanes));
    }
    QToolTip::showText(help->globalPos(), tooltipOf(text), this);
    return true;
}

} // namespace lanescope
