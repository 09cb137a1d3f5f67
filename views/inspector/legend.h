// The highlights that the picture has, each with its sample and its switch.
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
    Highlights switchedHere_; ///< These stay listed while they are off, to be switched on again.
    bool refreshing_ = false;
};

} // namespace lanescope
