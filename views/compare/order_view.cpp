#include "views/compare/order_view.h"

#include "views/controls/named.h"
#include "views/paint/marks.h"
#include "views/paint/painter_canvas.h"
#include "views/scene/sizes.h"

#include <QMouseEvent>
#include <QScrollBar>

namespace lanescope {
namespace {

constexpr double rowHeight = 19;
constexpr double inset = 6;
constexpr double linkWidth = 44;
constexpr double numberWidth = 34;

} // namespace

OrderView::OrderView(Workspace& workspace) : workspace_(workspace) {
    named(this, "orderView", "Order of the blocks",
          "The order in which a wave visits the blocks: the baseline's on the left, the patched on the "
          "right. A bar stands for each cycle around a block.");
    setFrameShape(NoFrame);
    setMinimumWidth(240);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalScrollBar()->setSingleStep(static_cast<int>(rowHeight));
    connect(&workspace.presenter, &Presenter::shownChanged, this, &OrderView::followPicture);
    connect(&workspace.selection, &Selection::changed, viewport(), qOverload<>(&QWidget::update));
    connect(&workspace.selection, &Selection::picked, this, [this] {
        if (const Side side = workspace_.selection.side();
            ordering() && workspace_.selection.block(side) != none)
            reveal(ordering()->turnOf[side][workspace_.selection.block(side)]);
    });
}

const Ordering* OrderView::ordering() const {
    const Comparison* comparison = workspace_.presenter.comparison();
    return comparison && comparison->ordering ? &*comparison->ordering : nullptr;
}

QRectF OrderView::rowRect(Side side, int turn) const {
    const double width = (viewport()->width() - linkWidth) / 2 - inset;
    return {side == Side::Before ? inset : inset + width + linkWidth,
            inset + (turn - 1) * rowHeight - verticalScrollBar()->value(), width, rowHeight};
}

void OrderView::followPicture() {
    const std::size_t rows =
        ordering() ? std::max(ordering()->blocks.before.size(), ordering()->blocks.after.size()) : 0;
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setMaximum(std::max(
        0, static_cast<int>(static_cast<double>(rows) * rowHeight + 2 * inset) - viewport()->height()));
    if (ordering() && !ordering()->moves.empty())
        reveal(ordering()->turnOf.after[ordering()->moves.front().block.after]);
    viewport()->update();
}

void OrderView::resizeEvent(QResizeEvent*) {
    followPicture();
}

void OrderView::reveal(int turn) {
    if (const QRectF rect = rowRect(Side::After, turn);
        rect.top() < 0 || rect.bottom() > viewport()->height())
        verticalScrollBar()->setValue(verticalScrollBar()->value() + static_cast<int>(rect.center().y()) -
                                      viewport()->height() / 2);
}

void OrderView::paintRow(Canvas& canvas, Side side, int index) const {
    const Theme& theme = workspace_.options.theme();
    const Snapshot& snapshot = workspace_.presenter.comparison()->snapshots[side];
    const Block& block = snapshot.blocks[index];
    const int turn = ordering()->turnOf[side][index];
    const Shift shift = ordering()->shiftOf[side][index];
    const QRectF rect = rowRect(side, turn);
    if (index == workspace_.selection.block(side))
        canvas.box(rect, 4, wash(theme.panel, theme.accent, 0.22));
    else if (shift > Shift::Reordered)
        canvas.box(rect, 4, wash(theme.panel, theme.of(Highlight::Moved), 0.14));
    paintTurn(canvas, theme, {rect.left() + numberWidth - 4, rect.center().y()}, turn, shift != Shift::None);
    const int depth = block.cycle == none ? 0 : snapshot.cycles[block.cycle].depth;
    for (int cycle = block.cycle; cycle != none; cycle = snapshot.cycles[cycle].parent)
        if (const Cycle& around = snapshot.cycles[cycle]; around.depth <= 6)
            canvas.box({rect.left() + numberWidth + 5 * around.depth - 4, rect.top(), 2.5, rowHeight}, 0,
                       around.divergentExit ? theme.divergent : theme.edge);
    const double left = rect.left() + numberWidth + 5 * std::min(depth, 6) + 3;
    const auto columns = static_cast<int>((rect.right() - left) / (sizes::codeText * sizes::advance));
    const auto role = highlightOf(block.role);
    canvas.text({left, rect.center().y()}, sizes::shortened(block.name, std::max(columns, 3)),
                {sizes::codeText, role ? theme.of(*role) : theme.text, shift != Shift::None});
}

void OrderView::paintEvent(QPaintEvent*) {
    const Theme& theme = workspace_.options.theme();
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme.panel);
    if (!ordering())
        return;
    const QRectF visible = viewport()->rect();
    const Comparison& comparison = *workspace_.presenter.comparison();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const int block : ordering()->blocks.after) {
        const int partner = comparison.diff.blocks.after[block].counterpart;
        if (partner == none || ordering()->turnOf.before[partner] == 0)
            continue;
        const QRectF from = rowRect(Side::Before, ordering()->turnOf.before[partner]);
        const QRectF to = rowRect(Side::After, ordering()->turnOf.after[block]);
        if (!(from | to).intersects(visible))
            continue;
        const bool isMoved = ordering()->shiftOf.after[block] != Shift::None;
        QPainterPath link({from.right(), from.center().y()});
        link.cubicTo(from.right() + linkWidth / 2, from.center().y(), to.left() - linkWidth / 2,
                     to.center().y(), to.left(), to.center().y());
        painter.strokePath(link, isMoved ? QPen(theme.of(Highlight::Moved), 2.2) : QPen(theme.faint, 1));
    }
    PainterCanvas canvas(painter);
    for (const Side side : bothSides)
        for (const int block : ordering()->blocks[side])
            if (rowRect(side, ordering()->turnOf[side][block]).intersects(visible))
                paintRow(canvas, side, block);
}

void OrderView::mousePressEvent(QMouseEvent* event) {
    for (const Side side : bothSides)
        for (int turn = 1; ordering() && turn <= ordering()->blocks[side].size(); ++turn)
            if (rowRect(side, turn).contains(event->position()))
                return workspace_.selection.select(side, ordering()->blocks[side][turn - 1]);
}

void OrderView::keyPressEvent(QKeyEvent* event) {
    if (!ordering() || (event->key() != Qt::Key_Down && event->key() != Qt::Key_Up))
        return QAbstractScrollArea::keyPressEvent(event);
    const Side side = workspace_.selection.side();
    const int block = workspace_.selection.block(side);
    const int turn =
        (block == none ? 0 : ordering()->turnOf[side][block]) + (event->key() == Qt::Key_Down ? 1 : -1);
    if (turn >= 1 && turn <= ordering()->blocks[side].size())
        workspace_.selection.select(side, ordering()->blocks[side][turn - 1]);
}

} // namespace lanescope
