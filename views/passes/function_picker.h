// Chooses the function in view. Typing narrows the list.
#pragma once

#include "views/state/workspace.h"

#include <QComboBox>
#include <QStandardItemModel>

namespace lanescope {

class FunctionPicker : public QComboBox {
    Q_OBJECT

public:
    explicit FunctionPicker(Session& session);
    /// Its menu chooses the order of the list.
    QWidget* createSortButton();

Q_SIGNALS:
    void chosen();

protected:
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void showCurrent();
    void sort();

    Session& session_;
    QStandardItemModel* functions_;
    std::size_t known_ = 0;
    QString current_;
};

} // namespace lanescope
