#include "app/window/layouts.h"

#include "app/window/actions.h"
#include "app/window/examples.h"

#include <QActionGroup>
#include <QSettings>

namespace lanescope {
namespace {

const QStringList layoutWords{"standard", "learning", "debugging", "profiling", "reviewing"};
/// In lines of text. A lower window has too little left of its graphs above a comparison.
constexpr int roomyHeight = 56;

/// Settings of version 1 have one dock for each of two sets of tabs, and no layout's name.
void migrateTabs(QMainWindow& window, Docks& docks) {
    using enum Panel;
    for (const auto& [first, others] : {std::pair(Passes, std::vector{Learn, Slides}),
                                        {Diff, {Source, Lanes, Findings, Log, Compare, Folder, Profile}}}) {
        const bool isOpen = !docks[first].isHidden();
        docks[first].show();
        for (const Panel panel : others) {
            window.tabifyDockWidget(&docks[first], &docks[panel]);
            docks[panel].setVisible(isOpen && panel != Slides);
        }
        docks.show(first);
        docks[first].setVisible(isOpen);
    }
}

} // namespace

Layouts::Layouts(QMainWindow& window, Workspace& workspace, Panels& panels, QAction* compileBar)
    : QObject(&window), window_(window), workspace_(workspace), panels_(panels), compileBar_(compileBar) {
    load();
    connect(&panels.docks, &Docks::movedByUser, this, [this] { isGreeting_ = false; });
    connect(&workspace.session, &Session::sourceReplaced, this, [this] {
        if (isGreeting_ && !panels_.learn->page() && !isBundled(workspace_.session.path()))
            apply(Layout::Standard);
    });
    connect(&workspace.comparing, &Comparing::changed, this, &Layouts::followComparison);
}

void Layouts::load() {
    const QSettings settings;
    const QByteArray state = settings.value("window/state").toByteArray();
    const qsizetype named = layoutWords.indexOf(settings.value("window/layout").toString());
    if (state.isEmpty())
        return apply(Layout::Standard);
    panels_.docks.rearrange([&] {
        if (!window_.restoreState(state))
            placePanels(Layout::Standard, window_, panels_.docks);
        else if (named == none)
            migrateTabs(window_, panels_.docks);
        window_.layout()->activate();
        panels_.dismissIdle();
    });
    layout_ = static_cast<Layout>(std::max<qsizetype>(named, 0));
    compileBar_->setVisible(layout_ != Layout::Learning);
}

void Layouts::apply(Layout layout) {
    layout_ = layout;
    isGreeting_ = false;
    beforeComparison_.clear();
    compileBar_->setVisible(layout != Layout::Learning);
    panels_.docks.rearrange([&] {
        placePanels(layout, window_, panels_.docks);
        if (workspace_.deck.count() > 0 && layout != Layout::Profiling)
            panels_.docks[Panel::Slides].show();
    });
}

void Layouts::returnBorrowedLayout() {
    if (beforeComparison_.isEmpty())
        return;
    const QByteArray state = std::exchange(beforeComparison_, {});
    layout_ = Layout::Standard;
    panels_.docks.rearrange([&] {
        window_.restoreState(state);
        panels_.dismissIdle();
    });
}

void Layouts::greet() {
    if (QSettings().contains("window/state"))
        return;
    apply(Layout::Learning);
    isGreeting_ = true;
}

void Layouts::followComparison() {
    const bool isCramped = window_.height() < roomyHeight * window_.fontMetrics().height();
    if (workspace_.options.presents())
        return;
    if (workspace_.comparing.isOn() && layout_ == Layout::Standard && isCramped &&
        !workspace_.folder.isOn() && !workspace_.comparing.spec().keptText && !panels_.learn->page()) {
        const QByteArray state = window_.saveState();
        apply(Layout::Reviewing);
        beforeComparison_ = state;
    } else if (!workspace_.comparing.isOn()) {
        returnBorrowedLayout();
    }
}

void Layouts::fill(QMenu& menu) {
    auto* group = new QActionGroup(&menu);
    for (int index = 0;
         const char* text : {"&Standard", "&Learning", "&Debugging", "&Profiling", "Re&viewing"}) {
        const auto layout = static_cast<Layout>(index);
        QAction* action = group->addAction(addAction(menu, qPrintable(layoutWords[index] + "Layout"), text,
                                                     {Qt::ALT | static_cast<Qt::Key>(Qt::Key_1 + index)},
                                                     [this, layout] { apply(layout); }));
        action->setCheckable(true);
        connect(&menu, &QMenu::aboutToShow, action, [=, this] { action->setChecked(layout_ == layout); });
        ++index;
    }
    menu.addSeparator();
    addAction(menu, "resetLayout", "&Reset this layout", {Qt::ALT | Qt::Key_0}, [this] { apply(layout_); });
}

void Layouts::save() {
    if (isGreeting_)
        return;
    returnBorrowedLayout();
    QSettings settings;
    settings.setValue("window/state", window_.saveState());
    settings.setValue("window/layout", layoutWords[static_cast<int>(layout_)]);
}

} // namespace lanescope
