// The Lanes tab: the wave's controls over a timeline for each side and the grid of a value.
#pragma once

#include "views/state/workspace.h"

namespace lanescope {

/// Showing it switches the wave on.
class LanesPanel : public QWidget {
public:
    explicit LanesPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    Workspace& workspace_;
};

} // namespace lanescope
