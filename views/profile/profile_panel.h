// The Profile tab: what was issued where, and why the chosen row's lanes were idle.
#pragma once

#include "views/profile/cost_view.h"

#include <QLabel>
#include <QTabBar>
#include <QTextBrowser>

namespace lanescope {

class ProfilePanel : public QWidget {
public:
    /// `showLine` opens the source at a line.
    ProfilePanel(Workspace& workspace, const std::function<void(int)>& showLine);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void explain(Side side);
    CostTopic topic() const { return static_cast<CostTopic>(topics_->currentIndex()); }

    Workspace& workspace_;
    QTabBar* topics_;
    QLabel* summary_;
    Sides<CostView*> tables_;
    QTextBrowser* notes_;
};

} // namespace lanescope
