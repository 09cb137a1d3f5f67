// One side's table of costs. A row that is chosen is selected in the graph.
#pragma once

#include "views/profile/cost_model.h"
#include "views/state/workspace.h"

#include <QSortFilterProxyModel>
#include <QTableView>

namespace lanescope {

class CostView : public QTableView {
    Q_OBJECT

public:
    CostView(Workspace& workspace, Side side);

    void setTable(CostTable table);
    /// In the table as it was set; `none` if it is empty.
    int currentRow() const;

Q_SIGNALS:
    void rowChosen();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Workspace& workspace_;
    CostModel* costs_;
    QSortFilterProxyModel* sorted_;
};

} // namespace lanescope
