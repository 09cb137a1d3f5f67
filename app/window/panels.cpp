#include "app/window/panels.h"

#include "app/window/examples.h"
#include "app/window/file_dialog.h"
#include "app/window/workspace_actions.h"
#include "views/compare/compare_panel.h"
#include "views/controls/panel_focus.h"
#include "views/inspector/inspector.h"
#include "views/inspector/legend.h"
#include "views/lanes/lanes_panel.h"
#include "views/panels/diff_panel.h"
#include "views/panels/log_view.h"
#include "views/profile/profile_panel.h"

namespace lanescope {
namespace {

Offers offersOf(FileActions& files) {
    Offers offers{
        .course = bundledFolder() + "/lessons",
        .recentFiles = FileActions::recentFiles,
        .open = [&files](const QString& path) { path.isEmpty() ? files.askToOpen() : files.open(path); },
        .settleEdits = [&files](const auto& proceed) { files.settleEdits(proceed); },
        .copyKernel = [&files] { files.copyKernel(); },
        .resume = [&files] { return files.workspaces().resumeAction(); }};
    for (const Example& example : bundledExamples())
        offers.examples.emplace_back(example.title, example.path);
    return offers;
}

} // namespace

Panels::Panels(QMainWindow& window, Workspace& workspace, FileActions& files)
    : QObject(&window), docks(*new Docks(window)), passes(new PassPanel(workspace)),
      learn(new LearnPanel(workspace, offersOf(files))), source(new SourcePanel(workspace)),
      findings(new FindingsPanel(workspace)),
      folder(new FolderPanel(workspace,
                             [&files](const ComparisonSpec& spec, const std::string& function) {
                                 files.compare(spec, function);
                             })),
      deck(new DeckPanel(workspace.deck, [&files](int index) { files.workspaces().showSlide(index); })),
      window_(window), workspace_(workspace) {
    docks.add(Panel::Passes, "passesDock", "Passes", passes);
    docks.add(Panel::Learn, "learnDock", "Learn", learn);
    docks.add(Panel::Slides, "slidesDock", "Slides", deck);
    docks.add(Panel::Inspector, "inspectorDock", "Inspector", new Inspector(workspace));
    docks.add(Panel::Legend, "legendDock", "Legend", new Legend(workspace));
    docks.add(Panel::Diff, "textDock", "Diff", createDiffPanel(workspace));
    docks.add(Panel::Source, "sourceDock", "Source", source);
    docks.add(Panel::Lanes, "lanesDock", "Lanes", new LanesPanel(workspace));
    docks.add(Panel::Findings, "findingsDock", "Findings", findings);
    docks.add(Panel::Log, "logDock", "Log", new LogView(workspace.session));
    docks.add(Panel::Compare, "compareDock", "Compare", new ComparePanel(workspace));
    docks.add(Panel::Folder, "folderDock", "Folder", folder);
    docks.add(Panel::Profile, "profileDock", "Profile",
              new ProfilePanel(workspace, [this](int line) { showSource().goTo(line, 1); }));
    docks.setAvailable(Panel::Compare, workspace.comparing.isOn());
    docks.setAvailable(Panel::Folder, workspace.folder.isOn());
    connect(&docks, &Docks::cameToFront, this, &Panels::makeRoom);
    connect(&files, &FileActions::started, this, [this] { showSource().editor().setFocus(); });
    followWork();
    followLessons();
}

void Panels::followWork() {
    Workspace& workspace = workspace_;
    const auto show = [this](Panel panel) {
        if (!workspace_.options.presents())
            docks.show(panel);
    };
    connect(&workspace.checking, &Checking::started, this, [=] { show(Panel::Findings); });
    connect(&workspace.checking, &Checking::resultsChanged, this, [this] {
        const int count = findings->findingCount();
        docks[Panel::Findings].setWindowTitle(count == 0 ? "Findings" : QString("Findings (%1)").arg(count));
    });
    connect(&workspace.session, &Session::updated, this, [this] {
        docks[Panel::Log].setWindowTitle(workspace_.session.recording()->log().isEmpty() ? "Log" : "Log •");
    });
    connect(&workspace.wave, &WavePlayer::runsChanged, this, &Panels::dismissIdle);
    connect(&workspace.profiling, &Profiling::changed, this, &Panels::dismissIdle);
    connect(&workspace.wave, &WavePlayer::reachedFinding, this, [=] { show(Panel::Lanes); });
    connect(&workspace.restoring, &Restoring::arrived, this, [=, this] {
        if (workspace_.profiling.isOn())
            show(Panel::Profile);
        if (workspace_.wave.isOn())
            show(Panel::Lanes);
    });
    connect(&workspace.comparing, &Comparing::changed, this,
            [this] { docks.setAvailable(Panel::Compare, workspace_.comparing.isOn()); });
    connect(&workspace.comparing, &Comparing::started, this, [=, this] {
        // A click in the folder's table is to leave that table at hand.
        const bool isInFolder = docks.isInFront(Panel::Folder);
        docks.setAvailable(Panel::Compare, true);
        // Whoever keeps a baseline is about to edit, with the profile or the source in front.
        if (workspace_.comparing.spec().keptText)
            return docks.open(Panel::Compare,
                              !docks.isInFront(Panel::Profile) && !docks.isInFront(Panel::Source));
        show(Panel::Compare);
        if (isInFolder) {
            show(Panel::Folder);
            focusPanel(*folder, Qt::OtherFocusReason);
        }
    });
    connect(&workspace.folder, &FolderComparing::started, this, [=, this] {
        docks.setAvailable(Panel::Folder, true);
        show(Panel::Folder);
        focusPanel(*folder, Qt::OtherFocusReason);
    });
}

void Panels::followLessons() {
    connect(learn, &LearnPanel::folderWanted, this, &Panels::askForLessons);
    connect(learn, &LearnPanel::turned, this, [this] {
        if (!workspace_.options.presents())
            docks.returnLoans();
    });
    connect(&learn->view, &ViewRequest::tabWanted, this, [this](const QString& name) {
        for (const auto& [panel, dock] : docks.all())
            if (dock->windowTitle().startsWith(name, Qt::CaseInsensitive))
                docks.show(panel);
    });
    connect(&workspace_.session, &Session::restarted, this, [this](bool anotherFile) {
        if (anotherFile && !learn->page() && docks.isInFront(Panel::Learn) &&
            !docks[Panel::Passes].isHidden())
            docks.show(Panel::Passes);
    });
}

void Panels::dismissIdle() {
    if (!workspace_.wave.isOn())
        docks.dismiss(Panel::Lanes);
    if (!workspace_.profiling.isOn())
        docks.dismiss(Panel::Profile);
}

/// Room that a tab borrows from the graphs goes back to them, unless the user has moved the border since.
void Panels::makeRoom(Panel panel) {
    QDockWidget* dock = &docks[panel];
    const int third = window_.height() / 3;
    if (workspace_.options.presents() || dock->isFloating())
        return;
    if (panel == Panel::Learn ||
        (panel == Panel::Passes && window_.tabifiedDockWidgets(dock).contains(&docks[Panel::Learn]) &&
         dock->width() > 22 * window_.fontMetrics().height()))
        window_.resizeDocks({dock}, {(panel == Panel::Learn ? 23 : 15) * window_.fontMetrics().height()},
                            Qt::Horizontal);
    if (window_.dockWidgetArea(dock) != Qt::BottomDockWidgetArea)
        return;
    const bool needsRoom = panel != Panel::Diff && panel != Panel::Findings && panel != Panel::Log;
    const int tabs =
        dock->titleBarWidget()->sizeHint().height() == 0 ? 2 * window_.fontMetrics().height() : 0;
    if (needsRoom && dock->height() + tabs < third - 4) {
        heightBeforeLoan_ = dock->height() + tabs;
        window_.resizeDocks({dock}, {third}, Qt::Vertical);
    } else if (!needsRoom && heightBeforeLoan_ > 0 && std::abs(dock->height() + tabs - third) < 8) {
        window_.resizeDocks({dock}, {std::exchange(heightBeforeLoan_, 0)}, Qt::Vertical);
    }
}

SourcePanel& Panels::showSource() {
    docks.show(Panel::Source);
    return *source;
}

PassPanel& Panels::showPasses() {
    docks.show(Panel::Passes);
    return *passes;
}

LearnPanel& Panels::showLearn() {
    docks.show(Panel::Learn);
    return *learn;
}

void Panels::askForLessons() {
    QFileDialog* dialog = createFileDialog(&window_, "Open a folder of lessons", "lessonFolder");
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& path) { showLearn().openFolder(path); });
    dialog->open();
}

} // namespace lanescope
