// The Compare tab: the order of the blocks, what differs, and the metrics.
#pragma once

#include "views/state/workspace.h"

#include <QSplitter>
#include <QTextBrowser>

namespace lanescope {

class ComparePanel : public QWidget {
public:
    explicit ComparePanel(Workspace& workspace);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void follow(const QUrl& link);

    Workspace& workspace_;
    QTextBrowser* differences_;
    QTextBrowser* metrics_;
    QSplitter* splitter_ = new QSplitter;
    bool isArranged_ = false;
};

} // namespace lanescope
