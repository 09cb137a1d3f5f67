// The function picker, the pass list and its filters.
#pragma once

#include "views/passes/pass_model.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListView>

namespace lanescope {

class PassPanel : public QWidget {
    Q_OBJECT

public:
    explicit PassPanel(Workspace& workspace);

    void focusFilter();
    void focusFunctions();

Q_SIGNALS:
    void copyCommandRequested(int step);

private:
    QWidget* createFollowBox();
    void addFilters(QBoxLayout& layout);
    void followCursor();
    void showMenu(QPoint position);

    Workspace& workspace_;
    PassModel* model_;
    QListView* list_;
    QWidget* picker_;
    QLineEdit* filter_;
    int revealed_ = none;
    bool following_ = false;
};

} // namespace lanescope
