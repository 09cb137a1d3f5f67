// Makes the panels, and brings each forward when it has something to show.
#pragma once

#include "app/window/docks.h"
#include "app/window/file_actions.h"
#include "views/compare/folder_panel.h"
#include "views/lessons/learn_panel.h"
#include "views/panels/deck_panel.h"
#include "views/panels/findings_panel.h"
#include "views/passes/pass_panel.h"
#include "views/source/source_panel.h"

namespace lanescope {

class Panels : public QObject {
public:
    Panels(QMainWindow& window, Workspace& workspace, FileActions& files);

    SourcePanel& showSource();
    PassPanel& showPasses();
    LearnPanel& showLearn();
    void askForLessons();
    /// The lanes and the profile give way to another tab while they are off.
    void dismissIdle();

    Docks& docks;
    PassPanel* const passes;
    LearnPanel* const learn;
    SourcePanel* const source;
    FindingsPanel* const findings;
    FolderPanel* const folder;
    DeckPanel* const deck;

private:
    void followWork();
    void followLessons();
    void makeRoom(Panel panel);

    QMainWindow& window_;
    Workspace& workspace_;
    int heightBeforeLoan_ = 0;
};

} // namespace lanescope
