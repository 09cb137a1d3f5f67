// The facts of the selected block, or else of the step.
#pragma once

#include "views/state/workspace.h"

#include <QTextBrowser>

namespace lanescope {

class Inspector : public QTextBrowser {
public:
    explicit Inspector(Workspace& workspace);

protected:
    /// Serves the swatches, and nothing else: never a file.
    QVariant loadResource(int type, const QUrl& name) override;

private:
    void refresh();

    Workspace& workspace_;
    /// Laying out rich text takes longer than painting the graphs, so it waits until they are on screen.
    QTimer delay_;
};

} // namespace lanescope
