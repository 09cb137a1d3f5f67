#include "views/profile/cost_view.h"

#include "core/client/session/qt_text.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace lanescope {
namespace {

/// Puts a bar behind each figure that is a part of a total.
class BarDelegate : public QStyledItemDelegate {
public:
    BarDelegate(const ViewOptions& options, QObject* parent)
        : QStyledItemDelegate(parent), options_(options) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Theme& theme = options_.theme();
        QStyleOptionViewItem plain = option;
        plain.state &= ~(QStyle::State_Selected | QStyle::State_HasFocus | QStyle::State_MouseOver);
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, wash(theme.panel, theme.accent, 0.14));
        if (const QVariant share = index.data(CostModel::ShareRole); share.isValid()) {
            QRectF bar = option.rect.adjusted(10, 3, -1, -3);
            bar.setWidth(bar.width() * share.toDouble());
            painter->fillRect(bar,
                              wash(theme.panel, index.column() == 1 ? theme.divergent : theme.accent, 0.42));
        }
        QStyledItemDelegate::paint(painter, plain, index);
    }

private:
    const ViewOptions& options_;
};

} // namespace

CostView::CostView(Workspace& workspace, Side side)
    : workspace_(workspace), costs_(new CostModel(this)), sorted_(new QSortFilterProxyModel(this)) {
    setObjectName(side == Side::Before ? "baselineCosts" : "costs");
    setAccessibleName(side == Side::Before ? "The baseline's costs" : "Costs");
    sorted_->setSourceModel(costs_);
    sorted_->setSortRole(CostModel::SortRole);
    setModel(sorted_);
    setItemDelegate(new BarDelegate(workspace.options, this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
    setSortingEnabled(true);
    const auto choose = [this, side] {
        if (currentRow() == none)
            return;
        Q_EMIT rowChosen();
        workspace_.profiling.show(side, costs_->table().places[currentRow()]);
    };
    connect(this, &QAbstractItemView::clicked, this, choose);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this, choose] {
        if (hasFocus())
            choose();
    });
}

void CostView::setTable(CostTable table) {
    constexpr std::size_t measuredRows = 50;
    horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
    costs_->setTable(std::move(table));
    const CostTable& shown = costs_->table();
    QFont heading = font();
    heading.setPixelSize(12);
    for (int column = 0; column + 1 < costs_->columnCount(); ++column) {
        int width = QFontMetrics(heading).horizontalAdvance(toQt(shown.columns[column]));
        for (const auto& row : std::span(shown.rows).first(std::min(shown.rows.size(), measuredRows)))
            width = std::max(width, fontMetrics().horizontalAdvance(toQt(row[column].text)));
        setColumnWidth(column,
                       std::min(width + (!shown.rows.empty() && shown.rows.front()[column].share ? 40 : 16),
                                14 * fontMetrics().height()));
    }
    // The first row explains itself at once, but the graph stays where it is.
    const QSignalBlocker isQuiet(selectionModel());
    selectionModel()->setCurrentIndex(sorted_->index(0, 0),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

int CostView::currentRow() const {
    return sorted_->mapToSource(currentIndex()).row();
}

void CostView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (costs_->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(workspace_.options.theme().muted);
    painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     toQt(costs_->table().whyEmpty));
}

} // namespace lanescope
