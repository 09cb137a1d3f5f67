#include "views/passes/pass_delegate.h"

#include <QPainter>

namespace lanescope {
namespace {

constexpr int textLeft = 28;
constexpr int lineX = 16;

int sectionHeight(const QStyleOptionViewItem& option, const PassRow& row) {
    return row.section.isEmpty() ? 0 : option.fontMetrics.height() + 10;
}

QFont scaled(QFont font, double factor, QFont::Weight weight = QFont::Normal) {
    font.setPointSizeF(font.pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

QColor colorOf(const SummaryPart& part, const Theme& theme) {
    return std::array{theme.muted, theme.flow, theme.guard, theme.uniform}[std::to_underlying(part.topic)];
}

QColor dotColor(const PassRow& row, bool isSelected, const Theme& theme) {
    if (row.step == none)
        return theme.removed;
    if (isSelected)
        return theme.accent;
    return row.changed ? theme.muted : theme.faint;
}

QColor nameColor(const PassRow& row, bool isSelected, const Theme& theme) {
    if (row.step == none)
        return theme.removed;
    return row.changed || isSelected ? theme.text : theme.faint;
}

void paintSummary(QPainter& painter, QRect rect, const PassRow& row, const Theme& theme) {
    for (const SummaryPart& part : row.summary) {
        const QString text = QString::fromStdString(part.withSign("−"));
        const int width = painter.fontMetrics().horizontalAdvance(text);
        // Whole parts or none; the tooltip has them all.
        if (width > rect.width() && &part != row.summary.data())
            return;
        painter.setPen(row.step == none ? theme.removed : colorOf(part, theme));
        painter.drawText(rect, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, rect.width() + 1));
        rect.setLeft(rect.left() + width + 9);
    }
}

/// Takes its room from the right of the name's line, with a bar along the foot of the row.
void paintFigure(QPainter& painter, QRect& line, int bottom, const PassRow::Figure& figure,
                 const Theme& theme) {
    const QColor ink = figure.isWorst ? theme.removed : theme.accent;
    painter.fillRect(QRectF(line.left(), bottom - 2, line.width() * figure.share, 2.5),
                     wash(theme.panel, ink, figure.isWorst ? 1 : 0.5));
    const QString change =
        figure.change == 0 ? "" : QString::asprintf("%+d  ", figure.change).replace('-', "−");
    for (const auto& [text, color] :
         {std::pair(QString::number(figure.value), figure.isWorst ? ink : theme.text),
          {change, figure.isWorst ? ink : theme.muted}}) {
        painter.setPen(color);
        painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, text);
        line.setRight(line.right() - painter.fontMetrics().horizontalAdvance(text) - 2);
    }
}

} // namespace

QSize PassDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const PassRow& row = model_.at(index);
    const int line = option.fontMetrics.height();
    return {100, sectionHeight(option, row) + (row.summary.empty() ? line + 5 : 2 * line + 7)};
}

void PassDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    const PassRow& row = model_.at(index);
    const Theme& theme = options_.theme();
    const int line = option.fontMetrics.height();
    QRect rect = option.rect;
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (const int height = sectionHeight(option, row)) {
        painter->setFont(scaled(option.font, 0.82, QFont::DemiBold));
        painter->setPen(theme.muted);
        painter->drawText(rect.adjusted(11, 4, 0, height - rect.height()), Qt::AlignVCenter,
                          row.section.toUpper());
        rect.setTop(rect.top() + height);
    }

    const bool selected = option.state.testFlag(QStyle::State_Selected);
    painter->setPen(Qt::NoPen);
    if (selected || option.state.testFlag(QStyle::State_MouseOver)) {
        painter->setBrush(selected ? wash(theme.panel, theme.accent, 0.16) : theme.window);
        painter->drawRoundedRect(rect.adjusted(4, 0, -4, 0), 5, 5);
    }
    QRect first(textLeft, rect.top() + (row.summary.empty() ? 2 : 4), rect.width() - textLeft - 10, line);
    painter->fillRect(QRectF(lineX - 0.5, rect.top(), 1, rect.height()), theme.rule);
    const QColor ink = dotColor(row, selected, theme);
    const double radius = row.changed ? 3.5 : 1.5;
    painter->setPen(QPen(ink, 1.3));
    painter->setBrush(row.changedGraph || row.step == none ? ink : theme.panel);
    painter->drawEllipse(QPointF(lineX, first.center().y() + 1), radius, radius);

    painter->setFont(scaled(option.font, 0.88));
    QRect second = first.translated(0, line - 1);
    if (row.figure)
        paintFigure(*painter, first, rect.bottom(), *row.figure, theme);
    if (!row.tag.isEmpty()) {
        QRect& holder = row.summary.empty() ? first : second;
        painter->setPen(row.hasFinding ? theme.removed : theme.accent);
        painter->drawText(holder, Qt::AlignRight | Qt::AlignVCenter, row.tag);
        holder.setRight(holder.right() - painter->fontMetrics().horizontalAdvance(row.tag) - 6);
    }
    paintSummary(*painter, second, row, theme);
    painter->setFont(scaled(option.font, 1, row.changedGraph ? QFont::DemiBold : QFont::Normal));
    painter->setPen(nameColor(row, selected, theme));
    painter->drawText(first, Qt::AlignVCenter,
                      painter->fontMetrics().elidedText(row.name, Qt::ElideMiddle, first.width()));
    painter->restore();
}

} // namespace lanescope
