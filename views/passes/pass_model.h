// The listed steps, and the pass that failed if one did.
#pragma once

#include "core/model/wording.h"
#include "views/state/workspace.h"

#include <QAbstractListModel>

namespace lanescope {

struct PassRow {
    int step = none; ///< `none` for the pass that failed.
    QString name;
    QString title;
    std::vector<SummaryPart> summary;
    QString section; ///< Set on the first row of each level.
    bool changed = false;
    bool changedGraph = false;
    QString tag; ///< "before", what it is pinned as, or the kind of its finding.
    bool hasFinding = false;
    struct Figure {
        int value;
        int change;
        double share; ///< Of the greatest at any step.
        bool isWorst;

        bool operator==(const Figure&) const = default;
    };
    std::optional<Figure> figure; ///< Of the quantity that is followed.

    bool operator==(const PassRow&) const = default;
};

class PassModel : public QAbstractListModel {
    Q_OBJECT

public:
    PassModel(const Workspace& workspace, QObject* parent);

    const PassRow& at(const QModelIndex& index) const { return rows_[index.row()]; }
    QModelIndex indexOfStep(int step) const;
    /// Rows are coming or going, so a view's selection may move without the user.
    bool isChanging() const { return changing_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    std::vector<PassRow> currentRows() const;
    void refresh();

    const Workspace& workspace_;
    std::vector<PassRow> rows_;
    bool changing_ = false;
};

} // namespace lanescope
