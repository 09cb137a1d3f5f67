// The Folder tab: every function of a compared folder with its metrics, the worst first.
#pragma once

#include "views/state/workspace.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTreeWidget>

namespace lanescope {

class FolderPanel : public QWidget {
public:
    /// `open` shows one file's comparison.
    FolderPanel(Workspace& workspace,
                const std::function<void(const ComparisonSpec&, const std::string& function)>& open);

    void addButton(QWidget* button) { row_->addWidget(button); }

private:
    void showFile(int index);
    void showProgress();

    Workspace& workspace_;
    QHBoxLayout* row_ = new QHBoxLayout;
    QLabel* summary_;
    QProgressBar* progress_;
    QPushButton* cancel_;
    QTreeWidget* table_;
    std::map<int, std::vector<QTreeWidgetItem*>> rows_;
    bool opensWorst_ = false;
};

} // namespace lanescope
