// Names the step that a pane shows, and pins it.
#pragma once

#include "views/state/workspace.h"

#include <QToolButton>

namespace lanescope {

class PaneHeader : public QWidget {
public:
    PaneHeader(Workspace& workspace, Side side);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Workspace& workspace_;
    Side side_;
    QToolButton* pin_;
    QString step_;
    QString facts_;
};

} // namespace lanescope
