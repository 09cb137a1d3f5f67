// Every highlight with its sample and its switch. Those that the picture has none of are dimmed.
#pragma once

#include "views/state/workspace.h"

#include <QListWidget>

namespace lanescope {

class Legend : public QListWidget {
public:
    explicit Legend(Workspace& workspace);

private:
    void refresh();

    Workspace& workspace_;
    const Theme* drawnIn_ = nullptr;
    bool refreshing_ = false;
};

} // namespace lanescope
