#include "app/window/main_window.h"

#include "app/window/actions.h"
#include "app/window/compile_menu.h"
#include "app/window/export_actions.h"
#include "app/window/file_actions.h"
#include "app/window/focus_actions.h"
#include "app/window/help_menu.h"
#include "app/window/keyboard_focus.h"
#include "app/window/preferences.h"
#include "app/window/presentation.h"
#include "app/window/reducer.h"
#include "app/window/side_tabs.h"
#include "app/window/toolbar.h"
#include "views/controls/panel_focus.h"
#include "views/graph/outline_tree.h"
#include "views/inspector/inspector.h"
#include "views/inspector/legend.h"
#include "views/panels/banner.h"
#include "views/panels/bottom_tabs.h"
#include "views/panels/compile_bar.h"
#include "views/panels/search_field.h"
#include "views/panels/status_bar.h"

#include <QDockWidget>
#include <QDragEnterEvent>
#include <QFileInfo>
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
    exports_ = new ExportActions(
        workspace, this, [this] { return side_->learn->page() ? side_->learn->page()->title : QString(); });
    resize(firstSize);
    createPanels();
    createMenusAndToolbar();
    const QSettings settings;
    restoreGeometry(settings.value("window/geometry").toByteArray());
    restoreState(settings.value("window/state").toByteArray());

    reportOutcomes();
    connect(side_->passes, &PassPanel::copyCommandRequested, exports_, &ExportActions::copyCommand);
    connect(&workspace.document, &Document::stateChanged, this, &MainWindow::showTitle);
    showTitle();
    // Qt would pass the focus from a page that goes away to the next field, which would take the keys.
    connect(&workspace.session, &Session::restarted, this, [this](bool anotherFile) {
        if (anotherFile && !side_->learn->page() && !tabs_->isAncestorOf(focusWidget()))
            graphs_->setFocus();
    });
    graphs_->setFocus();
    workspace.session.repeatUpdate();
}

void MainWindow::reportOutcomes() {
    const auto say = [this](const QString& message) {
        statusBar()->showMessage(message, messageMilliseconds);
    };
    connect(files_, &FileActions::done, this, say);
    connect(files_, &FileActions::failed, this, &MainWindow::reportError);
    connect(side_->learn, &LearnPanel::failed, this, &MainWindow::reportError);
    connect(&side_->learn->view, &ViewRequest::tabWanted, tabs_, &BottomTabs::showTab);
    connect(side_->learn, &LearnPanel::turned, graphs_, &GraphView::setFramesWhole);
    connect(exports_, &ExportActions::done, this, say);
    connect(exports_, &ExportActions::failed, this, &MainWindow::reportError);
    connect(&workspace_.comparing, &Comparing::refused, this, &MainWindow::reportError);
    connect(&workspace_.comparing, &Comparing::started, banner_, &QWidget::hide);
    connect(&workspace_.folder, &FolderComparing::started, banner_, &QWidget::hide);
    connect(&workspace_.cursor, &StepCursor::stepMissing, this,
            [say](const QString& step) { say("This pipeline has no step " + step); });
    connect(&workspace_.document, &Document::overtaken, this, [this] {
        banner_->tell("The file has changed on disk. Your edits are kept, and they are what is shown.", {},
                      false);
        banner_->offer("Reload…", [this] { files_->reload(); });
    });
}

void MainWindow::addReducer(QMenu& menu) {
    auto* reducer = new Reducer(workspace_, this);
    tabs_->offerReduction(reducer->fill(menu));
    connect(reducer, &Reducer::failed, this, &MainWindow::reportError);
    connect(reducer, &Reducer::reduced, this, [this](const QString& path) {
        banner_->tell("The reduced test is " + path, {}, false);
        banner_->offer("Open it", [this, path] { files_->openReduced(path); });
        focusPanel(*banner_);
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
    const QString& path = workspace_.session.path();
    // "[*]" is Qt's placeholder for a modified mark; doubled, it stands for itself.
    const QString name = path == "-"
                             ? "Standard input"
                             : (path.isEmpty() ? QString::fromStdString(workspace_.session.source().path)
                                               : QFileInfo(path).fileName())
                                   .replace("[*]", "[*][*]");
    setWindowTitle(name.isEmpty() ? "Lanescope"
                                  : name + (workspace_.document.isModified() ? " •" : "") + " — Lanescope");
}

QDockWidget* MainWindow::addDock(const char* name, const QString& title, QWidget* content,
                                 Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setWidget(content);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    auto* heading = new QLabel(title.toUpper());
    heading->setObjectName("dockHeading");
    dock->setTitleBarWidget(heading);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::createPanels() {
    banner_ =
        new Banner(workspace_, [this](int line, int column) { tabs_->showSource().goTo(line, column); });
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
    setCentralWidget(centre);

    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    side_ = new SideTabs(workspace_, *files_);
    QDockWidget* passes = addDock("passesDock", "Passes and lessons", side_, Qt::LeftDockWidgetArea);
    connect(side_, &QTabWidget::currentChanged, this,
            [this, passes] { resizeDocks({passes}, {side_->fittingWidth()}, Qt::Horizontal); });
    inspector_ = new Inspector(workspace_);
    QDockWidget* inspector = addDock("inspectorDock", "Inspector", inspector_, Qt::RightDockWidgetArea);
    QDockWidget* legend = addDock("legendDock", "Legend", new Legend(workspace_), Qt::RightDockWidgetArea);
    tabs_ = new BottomTabs(workspace_, [this](const ComparisonSpec& spec, const std::string& function) {
        files_->compare(spec, function);
    });
    QDockWidget* text =
        addDock("textDock", "Diff, source, lanes, findings and profile", tabs_, Qt::BottomDockWidgetArea);
    connect(&workspace_.checking, &Checking::started, text, &QWidget::show);
    connect(&workspace_.comparing, &Comparing::started, text, &QWidget::show);
    connect(&workspace_.folder, &FolderComparing::started, text, &QWidget::show);
    // Room that a tab borrows from the graphs goes back to them, unless the user has moved the border since.
    connect(tabs_, &QTabWidget::currentChanged, this, [this, text, earlier = 0]() mutable {
        if (tabs_->needsRoom() && text->height() < height() / 3) {
            earlier = text->height();
            resizeDocks({text}, {height() / 3}, Qt::Vertical);
        } else if (!tabs_->needsRoom() && earlier > 0 && std::abs(text->height() - height() / 3) < 3) {
            resizeDocks({text}, {std::exchange(earlier, 0)}, Qt::Vertical);
        }
    });
    // These two explain themselves, and the graphs can use the room.
    for (QDockWidget* dock : {passes, text}) {
        delete dock->titleBarWidget();
        dock->setTitleBarWidget(new QWidget);
    }
    const int line = fontMetrics().height();
    resizeDocks({passes, inspector}, {15 * line, 17 * line}, Qt::Horizontal);
    resizeDocks({text, inspector, legend}, {height() / 5, height() * 3 / 5, height() * 2 / 5}, Qt::Vertical);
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
    tabs_->offerFolderReport(exports_->folderReportAction());
    fileMenu.addSeparator();
    lanescope::addAction(fileMenu, "quit", "&Quit", {Qt::CTRL | Qt::Key_Q}, [this] { close(); });
    setStatusBar(new StatusBar(workspace_.session, workspace_.comparing,
                               fillCompileMenu(*menuBar()->addMenu("&Compile"), workspace_, *files_,
                                               [this] { tabs_->showSource().focusEditor(); })));
    QMenu& goMenu = *menuBar()->addMenu("&Go");
    const GoActions go = fillGoMenu(goMenu, workspace_, [this] { escape(); });
    goMenu.addSeparator();
    lanescope::addAction(goMenu, "find", "&Search…", {QKeySequence::Find, Qt::Key_Slash}, [search] {
        search->setFocus();
        search->selectAll();
    });
    lanescope::addAction(goMenu, "findPass", "Find a pass…", {Qt::CTRL | Qt::Key_P},
                         [this] { side_->showPasses().focusFilter(); });
    lanescope::addAction(goMenu, "findFunction", "Find a f&unction…", {Qt::CTRL | Qt::Key_K},
                         [this] { side_->showPasses().focusFunctions(); });
    goMenu.addSeparator();
    addFocusActions(goMenu, *tabs_, [this] {
        return QWidgetList{
            graphs_, outline_, banner_, tabs_->currentWidget(), inspector_, side_->currentWidget()};
    });

    QMenu& viewMenu = *menuBar()->addMenu("&View");
    const ViewActions view = fillViewMenu(viewMenu, workspace_, *graphs_);
    QMenu* panels = viewMenu.addMenu("&Panels");
    addOutlineAction(*panels);
    for (const QDockWidget* dock : findChildren<QDockWidget*>())
        panels->addAction(dock->toggleViewAction());
    QMenu& waveMenu = *menuBar()->addMenu("&Wave");
    const WaveActions wave =
        fillWaveMenu(waveMenu, workspace_, [this](const char* tab) { tabs_->showTab(tab); });
    addReducer(waveMenu);
    if (workspace_.wave.isOn())
        tabs_->showTab("lanes");
    if (workspace_.profiling.isOn())
        tabs_->showTab("profile");
    presents_ = (new Presentation(viewMenu, *this, workspace_, *side_, *tabs_))->action();
    addHelpMenu();
    fillToolbar(*addToolBar("Toolbar"), workspace_.options, {*files_, compile, go, view, wave});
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
                         [this] { side_->askForLessons(); });
    menu.addSeparator();
    fillHelpMenu(menu, this);
}

void MainWindow::showWelcome(Qt::FocusReason reason) {
    focusPanel(side_->showLearn(), reason);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (workspace_.document.isModified() && !mayClose_) {
        event->ignore();
        return files_->settleEdits([this] {
            mayClose_ = true;
            close();
        });
    }
    if (presents_->isChecked())
        presents_->trigger();
    savePreferences(workspace_);
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/state", saveState());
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
