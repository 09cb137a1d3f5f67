// The Findings tab: what the check found, and what its verdicts cover.
#pragma once

#include "views/state/workspace.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace lanescope {

class FindingsPanel : public QWidget {
public:
    explicit FindingsPanel(Workspace& workspace);

    int findingCount() const { return findingCount_; }

    void addButton(QWidget* button) { row_->addWidget(button); }

private:
    void showProgress();
    void showResults();
    void addVerdict(int index, const CheckedFunction& checked, bool namesFunction);
    void goTo(const QListWidgetItem* item);

    Workspace& workspace_;
    QHBoxLayout* row_ = new QHBoxLayout;
    QLabel* summary_;
    QPushButton* cancel_;
    QListWidget* list_;
    int findingCount_ = 0;
};

} // namespace lanescope
