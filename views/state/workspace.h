// All of one window's state. Panels read it and change it, and never talk to each other. Each member
// follows those above it.
#pragma once

#include "views/state/checking.h"
#include "views/state/deck.h"
#include "views/state/document.h"
#include "views/state/explaining.h"
#include "views/state/folder_comparing.h"
#include "views/state/history.h"
#include "views/state/profiling.h"
#include "views/state/restoring.h"
#include "views/state/sight.h"

namespace lanescope {

struct Workspace {
    Workspace();

    /// What is on screen, for export. There has to be something.
    Picture picture() const;

    /// The one that blames the step on screen, or null.
    const Finding* shownFinding() const;

    Session session;
    ViewOptions options;
    Document document{session};
    StepCursor cursor{session};
    Comparing comparing{session, cursor};
    FolderComparing folder;
    Presenter presenter{session, cursor, comparing, options};
    Selection selection{presenter};
    Explaining explaining{session, presenter, selection};
    History history{session, cursor, presenter, selection};
    WavePlayer wave{session, comparing, presenter, selection};
    Profiling profiling{session, comparing, presenter, selection, wave};
    Checking checking{session, cursor, presenter, selection, wave, options};
    Sight sight;
    Deck deck;
    Restoring restoring{*this};
};

} // namespace lanescope
