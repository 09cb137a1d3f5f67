// Draws a step in the pass list: a dot on a time line, its name, and what it did.
#pragma once

#include "views/passes/pass_model.h"

#include <QStyledItemDelegate>

namespace lanescope {

class PassDelegate : public QStyledItemDelegate {
public:
    PassDelegate(const PassModel& model, const ViewOptions& options, QObject* parent)
        : QStyledItemDelegate(parent), model_(model), options_(options) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const PassModel& model_;
    const ViewOptions& options_;
};

} // namespace lanescope
