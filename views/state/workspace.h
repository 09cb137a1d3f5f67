// All of one window's state. Panels read it and change it, and never talk to each other. Each member
// follows those above it.
#pragma once

#include "views/state/checking.h"
#include "views/state/history.h"

namespace lanescope {

struct Workspace {
    Workspace();

    /// What is on screen, for export. There has to be something.
    Picture picture() const;

    Session session;
    ViewOptions options;
    StepCursor cursor{session};
    Presenter presenter{session, cursor, options};
    Selection selection{presenter};
    History history{session, cursor, presenter, selection};
    WavePlayer wave{session, presenter, selection};
    Checking checking{session, cursor, presenter, selection, wave};
};

} // namespace lanescope
