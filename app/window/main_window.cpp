#include "app/window/main_window.h"

#include "app/window/actions.h"
#include "app/window/compile_menu.h"
#include "app/window/edit_menu.h"
#include "app/window/export_actions.h"
#include "app/window/focus_actions.h"
#include "app/window/help_menu.h"
#include "app/window/keyboard_focus.h"
#include "app/window/layouts.h"
#include "app/window/preferences.h"
#include "app/window/presentation.h"
#include "app/window/reducer.h"
#include "app/window/reporter.h"
#include "app/window/toolbar.h"
#include "app/window/workspace_actions.h"
#include "views/controls/action_button.h"
#include "views/controls/panel_focus.h"
#include "views/graph/outline_tree.h"
#include "views/panels/banner.h"
#include "views/panels/compile_bar.h"
#include "views/panels/search_field.h"
#include "views/panels/status_bar.h"

#include <QDir>
#include <QDragEnterEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>

namespace lanescope {
namespace {

constexpr int messageMilliseconds = 8000;

QString droppedFile(const QMimeData& data) {
    return data.urls().size() == 1 ? data.urls().front().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(Workspace& workspace, QSize firstSize) : workspace_(workspace) {
    loadPreferences(workspace);
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    new KeyboardFocus(this);
    files_ = new FileActions(workspace, this);
    exports_ = new ExportActions(workspace, this, [this] {
        return panels_->learn->page() ? panels_->learn->page()->title : QString();
    });
    resize(firstSize);
    restoreGeometry(QSettings().value("window/geometry").toByteArray());
    createCentre();
    panels_ = new Panels(*this, workspace, *files_);
    createMenusAndToolbar();
    if (workspace.wave.isOn())
        panels_->docks.show(Panel::Lanes);
    if (workspace.profiling.isOn())
        panels_->docks.show(Panel::Profile);

    reportOutcomes();
    offerSlides();
    connect(panels_->passes, &PassPanel::copyCommandRequested, exports_, &ExportActions::copyCommand);
    connect(&workspace.document, &Document::stateChanged, this, &MainWindow::showTitle);
    connect(&workspace.deck, &Deck::changed, this, &MainWindow::showTitle);
    connect(&workspaces(), &WorkspaceActions::pathChanged, this, &MainWindow::showTitle);
    connect(panels_->learn, &LearnPanel::turned, this, &MainWindow::showTitle);
    showTitle();
    // Qt would pass the focus from a page that goes away to the next field, which would take the keys.
    connect(&workspace.session, &Session::restarted, this, [this](bool anotherFile) {
        const bool isAtWork =
            std::ranges::any_of(std::array{Panel::Source, Panel::Folder, Panel::Slides}, [&](Panel panel) {
                return panels_->docks[panel].isAncestorOf(focusWidget());
            });
        if (anotherFile && !panels_->learn->page() && !isAtWork)
            graphs_->setFocus();
    });
    graphs_->setFocus();
    workspace.session.repeatUpdate();
}

WorkspaceActions& MainWindow::workspaces() const {
    return files_->workspaces();
}

void MainWindow::offerSlides() {
    auto* present =
        named(new QPushButton("Present"), "presentDeck", "Present", "Give the talk from this slide on (F11)");
    present->setFocusPolicy(Qt::TabFocus);
    connect(present, &QPushButton::clicked, this, [this] {
        if (workspace_.deck.current() != none)
            workspaces().showSlide(workspace_.deck.current());
        presents_->trigger();
    });
    panels_->deck->addButton(present);
    panels_->deck->addButton(buttonFor(exports_->slidesAction(), "exportDeck", "Export…"));
    // The first slide brings the deck forward. Later ones leave the passes at hand.
    const auto showDeck = [this] {
        if (workspace_.deck.count() > 0 && !workspace_.options.presents())
            panels_->docks.open(Panel::Slides, !panels_->learn->page());
    };
    connect(exports_, &ExportActions::kept, this, [=, this] {
        if (panels_->docks[Panel::Slides].isHidden())
            showDeck();
    });
    connect(&workspaces(), &WorkspaceActions::opened, this, showDeck);
}

void MainWindow::reportOutcomes() {
    const auto say = [this](const QString& message) {
        statusBar()->showMessage(message, messageMilliseconds);
    };
    connect(files_, &FileActions::done, this, say);
    connect(files_, &FileActions::failed, this, &MainWindow::reportError);
    connect(panels_->learn, &LearnPanel::failed, this, &MainWindow::reportError);
    connect(panels_->learn, &LearnPanel::turned, graphs_, &GraphView::setFramesWhole);
    connect(exports_, &ExportActions::done, this, say);
    connect(exports_, &ExportActions::failed, this, &MainWindow::reportError);
    connect(&workspace_.comparing, &Comparing::refused, this, &MainWindow::reportError);
    connect(&workspace_.comparing, &Comparing::started, banner_, &QWidget::hide);
    connect(&workspace_.folder, &FolderComparing::started, banner_, &QWidget::hide);
    connect(&workspace_.cursor, &StepCursor::stepMissing, this,
            [say](const QString& step) { say("This pipeline has no step " + step); });
    connect(&workspace_.restoring, &Restoring::findingsMissed, this, [this](const QStringList& findings) {
        banner_->tell("The workspace has findings that did not show again here.", findings.join('\n'), false);
    });
    connect(&workspace_.document, &Document::overtaken, this, [this] {
        banner_->tell("The file has changed on disk. Your edits are kept, and they are what is shown.", {},
                      false);
        banner_->offer("Reload…", [this] { files_->reload(); });
    });
}

void MainWindow::addReducer(QMenu& menu) {
    auto* reducer = new Reducer(workspace_, this);
    panels_->findings->addButton(buttonFor(reducer->fill(menu), "reduceButton", "Reduce…"));
    connect(reducer, &Reducer::failed, this, &MainWindow::reportError);
    connect(reducer, &Reducer::reduced, this, [this](const QString& path) {
        banner_->tell("The reduced test is " + path, {}, false);
        banner_->offer("Open it", [this, path] { files_->openReduced(path); });
        focusPanel(*banner_);
    });
    auto* reporter = new Reporter(workspace_, this);
    panels_->findings->addButton(buttonFor(reporter->fill(menu), "reportButton", "Report…"));
    connect(reporter, &Reporter::failed, this, &MainWindow::reportError);
    connect(reporter, &Reporter::written, this, [this](const QString& folder) {
        banner_->tell("The report is ready to file: " + folder + "/report.md",
                      QDir(folder).entryList(QDir::Files).join("  "), false);
    });
}

void MainWindow::escape() {
    const bool wasTyping = focusWidget() && focusWidget()->testAttribute(Qt::WA_InputMethodEnabled);
    graphs_->setFocus();
    if (wasTyping)
        return;
    if (workspace_.selection.handle())
        workspace_.selection.select(std::nullopt);
    else if (presents_->isChecked())
        presents_->trigger();
}

void MainWindow::reportError(const QString& message) {
    banner_->tell(message.section('\n', 0, 0), message.section('\n', 1), true);
}

void MainWindow::showTitle() {
    const Session& session = workspace_.session;
    QString name = QFileInfo(QString::fromStdString(session.source().path)).fileName();
    if (!session.path().isEmpty())
        name = session.path() == "-" ? "Standard input" : QFileInfo(session.path()).fileName();
    if (panels_->learn->page())
        name = panels_->learn->title();
    if (!workspaces().path().isEmpty())
        name = QFileInfo(workspaces().path()).fileName() + ": " + name;
    const bool isModified =
        workspace_.document.isModified() || (workspace_.deck.isModified() && workspace_.deck.count() > 0);
    // "[*]" is Qt's placeholder for a modified mark; doubled, it stands for itself.
    setWindowTitle(name.isEmpty()
                       ? "Lanescope"
                       : name.replace("[*]", "[*][*]") + (isModified ? " •" : "") + " — Lanescope");
}

void MainWindow::createCentre() {
    banner_ =
        new Banner(workspace_, [this](int line, int column) { panels_->showSource().goTo(line, column); });
    graphs_ = new GraphView(workspace_);
    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(banner_);
    outline_ = new OutlineTree(workspace_);
    auto* beside = new QSplitter;
    beside->setHandleWidth(1);
    beside->setChildrenCollapsible(false);
    beside->addWidget(outline_);
    beside->addWidget(graphs_);
    beside->setStretchFactor(1, 1);
    beside->setSizes({14 * fontMetrics().height(), 1000});
    outline_->hide();
    layout->addWidget(beside, 1);
    centre->setFocusProxy(graphs_);
    setCentralWidget(centre);
}

void MainWindow::createMenusAndToolbar() {
    auto* compile = new CompileBar(workspace_.session);
    auto* search = new SearchField(workspace_.selection);
    connect(compile, &CompileBar::finished, graphs_, qOverload<>(&QWidget::setFocus));
    connect(search, &SearchField::finished, graphs_, qOverload<>(&QWidget::setFocus));

    QMenu& fileMenu = *menuBar()->addMenu("&File");
    files_->fill(fileMenu);
    fileMenu.addSeparator();
    exports_->fill(fileMenu);
    panels_->folder->addButton(
        buttonFor(exports_->folderReportAction(), "folderReportButton", "Export the report…"));
    fileMenu.addSeparator();
    lanescope::addAction(fileMenu, "quit", "&Quit", {Qt::CTRL | Qt::Key_Q}, [this] { close(); });
    fillEditMenu(*menuBar()->addMenu("&Edit"), *panels_);
    setStatusBar(new StatusBar(workspace_.session, workspace_.comparing,
                               fillCompileMenu(*menuBar()->addMenu("&Compile"), workspace_, *files_)));
    QMenu& goMenu = *menuBar()->addMenu("&Go");
    const GoActions go = fillGoMenu(goMenu, workspace_, [this] { escape(); });
    goMenu.addSeparator();
    lanescope::addAction(goMenu, "find", "&Search…", {QKeySequence::Find, Qt::Key_Slash}, [search] {
        search->setFocus();
        search->selectAll();
    });
    lanescope::addAction(goMenu, "findPass", "Find a pass…", {Qt::CTRL | Qt::Key_P},
                         [this] { panels_->showPasses().focusFilter(); });
    lanescope::addAction(goMenu, "findFunction", "Find a f&unction…", {Qt::CTRL | Qt::Key_K},
                         [this] { panels_->showPasses().focusFunctions(); });
    goMenu.addSeparator();
    addFocusActions(goMenu, panels_->docks, {graphs_, outline_, banner_});

    QMenu& viewMenu = *menuBar()->addMenu("&View");
    const ViewActions view = fillViewMenu(viewMenu, workspace_, *graphs_);
    QMenu* panels = viewMenu.addMenu("&Panels");
    addOutlineAction(*panels);
    for (const auto& [panel, dock] : panels_->docks.all())
        panels->addAction(dock->toggleViewAction());
    QMenu& layoutMenu = *viewMenu.addMenu("&Layout");
    QMenu& waveMenu = *menuBar()->addMenu("&Wave");
    const WaveActions wave = fillWaveMenu(waveMenu, workspace_, panels_->docks);
    addReducer(waveMenu);
    presents_ = (new Presentation(viewMenu, *this, workspace_, *panels_, [this](int index) {
                    workspaces().showSlide(index);
                }))->action();
    addHelpMenu();
    QAction* compileBar = fillToolbar(*addToolBar("Toolbar"), workspace_.options,
                                      {*files_, compile, go, view, wave, exports_->keepAction()});
    layouts_ = new Layouts(*this, workspace_, *panels_, compileBar);
    layouts_->fill(layoutMenu);
    connect(presents_, &QAction::toggled, layoutMenu.menuAction(), &QAction::setDisabled);
    // On a small screen the toolbar has no room left for it.
    auto* corner = new QWidget;
    corner->setLayout(new QHBoxLayout);
    corner->layout()->setContentsMargins(0, 3, 8, 0);
    corner->layout()->addWidget(search);
    menuBar()->setCornerWidget(corner);
}

void MainWindow::addOutlineAction(QMenu& menu) {
    QAction* action = lanescope::addAction(menu, "showOutline", "&Outline", {Qt::Key_O}, [] {});
    action->setCheckable(true);
    connect(action, &QAction::toggled, outline_, &QWidget::setVisible);
    // It comes and goes with an overview.
    connect(&workspace_.options, &ViewOptions::shapeChanged, action,
            [this, action, wasOverview = false]() mutable {
                if (const bool isOverview = workspace_.options.folding().overviewAbove.has_value();
                    std::exchange(wasOverview, isOverview) != isOverview)
                    action->setChecked(isOverview);
            });
}

void MainWindow::addHelpMenu() {
    QMenu& menu = *menuBar()->addMenu("&Help");
    lanescope::addAction(menu, "welcome", "&Welcome and lessons", {Qt::CTRL | Qt::Key_L},
                         [this] { showWelcome(Qt::ShortcutFocusReason); });
    lanescope::addAction(menu, "openLessons", "Open a folder of &lessons…", {},
                         [this] { panels_->askForLessons(); });
    menu.addSeparator();
    fillHelpMenu(menu, this);
}

void MainWindow::showWelcome(Qt::FocusReason reason) {
    focusPanel(panels_->showLearn(), reason);
}

void MainWindow::greet() {
    layouts_->greet();
    showWelcome(Qt::OtherFocusReason);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if ((workspace_.document.isModified() || workspace_.deck.isModified()) && !mayClose_) {
        event->ignore();
        return workspaces().settle([this] {
            mayClose_ = true;
            QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        });
    }
    if (presents_->isChecked())
        presents_->trigger();
    savePreferences(workspace_);
    QSettings().setValue("window/geometry", saveGeometry());
    layouts_->save();
    Q_EMIT closed();
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).isEmpty() ||
        (!event->mimeData()->hasUrls() && event->mimeData()->hasText() && !event->source())) {
        event->setDropAction(Qt::CopyAction); // a move would have the file manager delete the file
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    const QString path = droppedFile(*event->mimeData());
    path.isEmpty() ? files_->openText(event->mimeData()->text()) : files_->open(path);
}

} // namespace lanescope
