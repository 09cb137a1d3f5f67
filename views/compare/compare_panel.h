// The Compare tab: the order of the blocks, what differs, and the metrics.
#pragma once

#include "views/state/workspace.h"

#include <QTextBrowser>

namespace lanescope {

class ComparePanel : public QWidget {
public:
    explicit ComparePanel(Workspace& workspace);

private:
    void refresh();
    void follow(const QUrl& link);

    Workspace& workspace_;
    QTextBrowser* differences_;
    QTextBrowser* metrics_;
};

} // namespace lanescope
