#include "views/profile/cost_model.h"

#include "core/client/session/qt_text.h"
#include "views/controls/rich_text.h"
#include "views/paint/painter_canvas.h"

namespace lanescope {

void CostModel::setTable(CostTable table) {
    beginResetModel();
    table_ = std::move(table);
    endResetModel();
}

int CostModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
}

int CostModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
}

bool CostModel::isNumeric(int column) const {
    return column > 0 && !table_.rows.empty() && table_.rows.front()[column].number;
}

QVariant CostModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const CostTable::Cell& cell = table_.rows[index.row()][index.column()];
    const bool isCode = index.column() == columnCount() - 1;
    switch (role) {
    case Qt::DisplayRole: return toQt(cell.text).left(300);
    case Qt::ToolTipRole:
        return isCode || index.column() == 0 ? tooltipOf(toQt(cell.text).left(2000)) : QVariant();
    case Qt::FontRole: return isCode ? codeFont(11) : QVariant();
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter |
                                (isNumeric(index.column()) ? Qt::AlignRight : Qt::AlignLeft));
    case SortRole: return cell.number ? QVariant(*cell.number) : toQt(cell.text);
    case ShareRole: return cell.share ? *cell.share : QVariant();
    default: return {};
    }
}

QVariant CostModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter | (isNumeric(section) ? Qt::AlignRight : Qt::AlignLeft));
    return role == Qt::DisplayRole ? toQt(table_.columns[section]) : QVariant();
}

} // namespace lanescope
