#include "views/panels/diff_view.h"

#include "core/model/wording.h"
#include "views/paint/painter_canvas.h"
#include "views/scene/sizes.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace lanescope {
namespace {

constexpr double textSize = 12;
constexpr int rowHeight = 18;
constexpr int indent = 8;
constexpr double characterWidth = textSize * sizes::advance;

const char* signOfHeading(Change change, bool isOnOneSide) {
    if (change == Change::Added)
        return "+ ";
    return isOnOneSide ? "- " : "";
}

} // namespace

DiffView::DiffView(Workspace& workspace) : workspace_(workspace) {
    setObjectName("diffView");
    setAccessibleName("Text diff");
    horizontalScrollBar()->setSingleStep(static_cast<int>(4 * characterWidth));
    connect(&workspace.selection, &Selection::changed, this, &DiffView::followSelection);
    connect(&workspace.options, &ViewOptions::lookChanged, viewport(), qOverload<>(&QWidget::update));
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &DiffView::updateScrollBars);
}

void DiffView::setShowsEverything(bool on) {
    showsEverything_ = on;
    relist();
}

int DiffView::rowsInView() const {
    return std::max(viewport()->height() / rowHeight, 1);
}

int DiffView::rowAt(QPointF position) const {
    return std::clamp(verticalScrollBar()->value() + static_cast<int>(std::floor(position.y() / rowHeight)),
                      0, static_cast<int>(listed_.size()) - 1);
}

/// Lists the rows anew, with the top one staying where it is.
void DiffView::relist() {
    const int top =
        verticalScrollBar()->value() < std::ssize(listed_) ? listed_[verticalScrollBar()->value()].row : 0;
    listed_ =
        comparison_ ? listChanges(comparison_->diff, selected_, showsEverything_) : std::vector<ListedRow>();
    marked_ = {none, none};
    updateScrollBars();
    verticalScrollBar()->setValue(
        static_cast<int>(std::ranges::upper_bound(listed_, top, {}, &ListedRow::row) - listed_.begin()) - 1);
    viewport()->update();
}

void DiffView::followSelection() {
    const Selection& selection = workspace_.selection;
    const Sides<int> selected{selection.block(Side::Before), selection.block(Side::After)};
    if (comparison_ == workspace_.presenter.shown().comparison && selected == selected_)
        return;
    comparison_ = workspace_.presenter.shown().comparison;
    selected_ = selected;
    relist();
    if (clicking_ || !comparison_)
        return;
    const std::vector<DiffRow>& rows = comparison_->diff.rows;
    const bool hasSelection = selected_ != Sides<int>{none, none};
    const auto isWanted = [&](const ListedRow& each) {
        return !hasSelection || isInBlock(rows[each.row], selected_);
    };
    const auto start = std::ranges::find_if(listed_, isWanted) - listed_.begin();
    const auto change = std::ranges::find_if(listed_,
                                             [&](const ListedRow& each) {
                                                 return isWanted(each) &&
                                                        rows[each.row].kind != DiffRow::Kind::Label &&
                                                        rows[each.row].change != Change::Same;
                                             }) -
                        listed_.begin();
    // From the block's label, unless that would leave its first change out of sight.
    const bool isFar = change < std::ssize(listed_) && change - start > rowsInView() / 2;
    verticalScrollBar()->setValue(static_cast<int>(isFar ? change - 3 : start));
}

void DiffView::updateScrollBars() {
    verticalScrollBar()->setPageStep(rowsInView());
    verticalScrollBar()->setMaximum(std::max(static_cast<int>(listed_.size()) - rowsInView(), 0));
    // Measuring every line would cost more than all the rest; the range grows as longer ones come into view.
    qsizetype longest = 0;
    for (const QString& line : visibleLines())
        longest = std::max(longest, line.size());
    const int needed =
        static_cast<int>(indent + sizes::gutter + static_cast<double>(longest) * characterWidth) -
        viewport()->width();
    horizontalScrollBar()->setPageStep(viewport()->width());
    horizontalScrollBar()->setMaximum(std::max({needed, horizontalScrollBar()->value(), 1}));
}

void DiffView::resizeEvent(QResizeEvent*) {
    updateScrollBars();
}

QStringList DiffView::lines(int from, int to) const {
    QStringList result;
    for (int index = std::max(from, 0); index < std::min<int>(to, std::ssize(listed_)); ++index)
        result << QString::fromStdString(
            signedTextOf(listed_[index], comparison_->diff, comparison_->snapshots));
    return result;
}

QStringList DiffView::visibleLines() const {
    return lines(verticalScrollBar()->value(), verticalScrollBar()->value() + rowsInView() + 1);
}

void DiffView::paintRow(Canvas& canvas, const ListedRow& listed, const QRectF& rect) const {
    const Look& look = workspace_.options.look();
    const Theme& theme = *look.theme;
    const DiffRow& row = comparison_->diff.rows[listed.row];
    const Scene& scene = comparison_->scenes[row.side()];
    const std::string text = textOf(listed, comparison_->diff, comparison_->snapshots);
    const double y = rect.center().y();
    if (listed.hidden > 0)
        return canvas.text({rect.left() + sizes::gutter, y}, text, {textSize, theme.faint});
    if (row.kind == DiffRow::Kind::Label) {
        const bool isOwn = row.change == Change::Added || row.change == Change::Removed;
        canvas.box(rect, 0, isOwn ? tint(theme.panel, theme.of(row.change), 0.22) : theme.window);
        return canvas.text({rect.left() + 4, y}, signOfHeading(row.change, isOwn) + text,
                           {textSize, theme.text, true});
    }
    const Instruction* instruction =
        row.instruction == none ? nullptr
                                : &scene.snapshot.blocks[row.block[row.side()]].instructions[row.instruction];
    paintCodeLine(canvas, look, scene.syntax, rect, {text, instruction, row.change}, textSize,
                  static_cast<int>(rect.width() / characterWidth) + 2);
}

/// The top row always says which block it is in.
ListedRow DiffView::labelAbove(ListedRow listed) const {
    const std::vector<DiffRow>& rows = comparison_->diff.rows;
    if (listed.hidden > 0 || rows[listed.row].block == Sides<int>{none, none})
        return listed;
    while (rows[listed.row].kind != DiffRow::Kind::Label)
        --listed.row;
    return listed;
}

void DiffView::paintEvent(QPaintEvent*) {
    const Theme& theme = workspace_.options.theme();
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme.panel);
    PainterCanvas canvas(painter);
    const int top = verticalScrollBar()->value();
    const int shift = horizontalScrollBar()->value();
    const auto [firstMarked, lastMarked] = std::minmax(marked_.first, marked_.second);
    for (int index = top; index < std::min<int>(top + rowsInView() + 1, std::ssize(listed_)); ++index) {
        const QRectF rect(indent - shift, (index - top) * rowHeight, viewport()->width() + shift, rowHeight);
        paintRow(canvas, index == top ? labelAbove(listed_[index]) : listed_[index], rect);
        if (index >= firstMarked && index <= lastMarked && firstMarked != lastMarked)
            canvas.box(rect, 0, QColor(theme.accent.red(), theme.accent.green(), theme.accent.blue(), 48));
        if (listed_[index].hidden == 0 && isInBlock(comparison_->diff.rows[listed_[index].row], selected_))
            canvas.box({2, rect.top(), 3, rowHeight}, 0, theme.accent);
    }
}

void DiffView::mousePressEvent(QMouseEvent* event) {
    if (listed_.empty() || event->button() != Qt::LeftButton)
        return;
    const int clicked = rowAt(event->position());
    const int offset = clicked - verticalScrollBar()->value();
    const ListedRow listed = listed_[clicked];
    const DiffRow& row = comparison_->diff.rows[listed.row];
    if (listed.hidden > 0)
        return Q_EMIT everythingRequested();
    const QScopedValueRollback guard(clicking_, true);
    workspace_.selection.select(row.side(), row.block[row.side()], row.instruction);
    // Selecting unfolds the block; the clicked row stays under the pointer.
    const int now = static_cast<int>(std::ranges::upper_bound(listed_, listed.row, {}, &ListedRow::row) -
                                     listed_.begin()) -
                    1;
    verticalScrollBar()->setValue(now - offset);
    marked_ = {now, now};
    viewport()->update();
}

void DiffView::mouseMoveEvent(QMouseEvent* event) {
    if (marked_.first == none || !event->buttons().testFlag(Qt::LeftButton))
        return;
    marked_.second = rowAt(event->position());
    viewport()->update();
}

void DiffView::copyMarked() const {
    if (marked_.first != none)
        QApplication::clipboard()->setText(
            lines(std::min(marked_.first, marked_.second), std::max(marked_.first, marked_.second) + 1)
                .join('\n') +
            '\n');
}

void DiffView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy))
        return copyMarked();
    if (!event->matches(QKeySequence::SelectAll) || listed_.empty())
        return QAbstractScrollArea::keyPressEvent(event);
    marked_ = {0, static_cast<int>(listed_.size()) - 1};
    viewport()->update();
}

void DiffView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("&Copy", this, &DiffView::copyMarked)->setEnabled(marked_.first != none);
    menu->addAction("Copy &all", this, [this] {
        QApplication::clipboard()->setText(lines(0, static_cast<int>(listed_.size())).join('\n') + '\n');
    });
    menu->popup(event->globalPos());
}

} // namespace lanescope
