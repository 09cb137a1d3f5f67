// One table of a profile.
#pragma once

#include "core/client/profile/cost_wording.h"

#include <QAbstractTableModel>

namespace lanescope {

class CostModel : public QAbstractTableModel {
public:
    enum Role : std::uint16_t { SortRole = Qt::UserRole, ShareRole };
    using QAbstractTableModel::QAbstractTableModel;

    const CostTable& table() const { return table_; }
    void setTable(CostTable table);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    bool isNumeric(int column) const;

    CostTable table_;
};

} // namespace lanescope
