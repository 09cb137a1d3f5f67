#include "app/window/view_menu.h"

#include "app/window/actions.h"
#include "app/window/preferences.h"
#include "views/scene/fold_choices.h"

namespace lanescope {
namespace {

constexpr double zoomStep = 1.25;

QActionGroup* addDetails(QMenu& menu, ViewOptions& options) {
    auto* group = new QActionGroup(&menu);
    const auto add = [&](Detail detail, const char* name, const char* text, const char* tip, Qt::Key key) {
        QAction* action = group->addAction(
            addAction(menu, name, text, {key}, [&options, detail] { options.setDetail(detail); }));
        action->setToolTip(QString("%1 (%2)").arg(tip, QKeySequence(key).toString()));
        action->setCheckable(true);
        const auto follow = [&options, action, detail] { action->setChecked(options.detail() == detail); };
        QObject::connect(&options, &ViewOptions::shapeChanged, action, follow);
        follow();
    };
    add(Detail::Names, "detailNames", "&Names", "Blocks show only their names", Qt::Key_1);
    add(Detail::ControlFlow, "detailControlFlow", "&Control flow",
        "Blocks show their phis, branches and mask operations", Qt::Key_2);
    add(Detail::Instructions, "detailInstructions", "All cod&e", "Blocks show every instruction", Qt::Key_3);
    return group;
}

QMenu* addHighlights(QMenu& menu, ViewOptions& options) {
    QMenu* highlights = menu.addMenu("&Highlight");
    highlights->setToolTipsVisible(true);
    for (const HighlightInfo& info : allHighlights()) {
        QAction* action = addAction(*highlights, info.key, info.name, {},
                                    [&](bool on) { options.setHighlight(info.highlight, on); });
        action->setCheckable(true);
        action->setToolTip(QString("<p>%1</p>").arg(info.meaning));
        QObject::connect(highlights, &QMenu::aboutToShow, action,
                         [&, action] { action->setChecked(options.look().highlights.has(info.highlight)); });
    }
    return highlights;
}

/// Unfolds the selected box, or else folds the smallest cycle or region around the selected block.
void toggleFold(Workspace& workspace, bool onlyFold) {
    const Selection& selection = workspace.selection;
    const int block = selection.block(selection.side());
    if (block == none)
        return;
    const Scene& scene = workspace.presenter.comparison()->scenes[selection.side()];
    const int node = scene.nodeOfBlock[block];
    ViewOptions& options = workspace.options;
    if (scene.nodes[node].group.isFolded() && !onlyFold)
        options.setFolding(withUnfolded(options.folding(), scene, node));
    else if (const auto choices = foldsAround(scene, node); !choices.empty())
        options.setFolding(withFolded(options.folding(), choices.front().fold));
}

QAction* addFolding(QMenu& menu, Workspace& workspace, GraphView& graphs) {
    ViewOptions& options = workspace.options;
    QAction* onlyChanged = addAction(menu, "onlyChanged", "&Only changes", {Qt::Key_C}, [&](bool on) {
        options.setFolding({.folds = options.folding().folds, .onlyChanged = on});
    });

    onlyChanged->setToolTip("Fold all that the step did not change (C)");
    onlyChanged->setCheckable(true);
    QObject::connect(&options, &ViewOptions::shapeChanged, onlyChanged,
                     [&, onlyChanged] { onlyChanged->setChecked(options.folding().onlyChanged); });
    QAction* overview = addAction(menu, "overview", "Over&view", {Qt::Key_V},
                                  [&](bool on) { on ? graphs.showOverview() : options.setFolding({}); });
    overview->setToolTip("Fold by loop, inlined function and repeated shape; zooming in opens the folds (V)");
    overview->setCheckable(true);
    QObject::connect(&options, &ViewOptions::shapeChanged, overview,
                     [&, overview] { overview->setChecked(options.folding().overviewAbove.has_value()); });
    addAction(menu, "toggleFold", "Fol&d or unfold", {Qt::Key_Z}, [&] { toggleFold(workspace, false); });
    addAction(menu, "foldMore", "Fold &more", {Qt::SHIFT | Qt::Key_Z}, [&] { toggleFold(workspace, true); });
    addAction(menu, "unfoldAll", "&Unfold all", {Qt::Key_U}, [&] { options.setFolding({}); });
    return onlyChanged;
}

void addAppearance(QMenu& menu, ViewOptions& options) {
    QMenu* submenu = menu.addMenu("&Appearance");
    auto* group = new QActionGroup(submenu);
    const auto add = [&](Appearance appearance, const char* name, const char* text) {
        QAction* action = group->addAction(addAction(
            *submenu, name, text, {}, [&options, appearance] { chooseAppearance(appearance, options); }));
        action->setCheckable(true);
        action->setChecked(savedAppearance() == appearance);
    };
    add(Appearance::System, "appearanceSystem", "As the &system");
    add(Appearance::Light, "appearanceLight", "&Light");
    add(Appearance::Dark, "appearanceDark", "&Dark");
    QAction* glide =
        addAction(menu, "glide", "Let blocks &glide", {}, [&](bool on) { options.setGlides(on); });
    glide->setCheckable(true);
    glide->setChecked(options.glides());
}

} // namespace

ViewActions fillViewMenu(QMenu& menu, Workspace& workspace, GraphView& graphs) {
    ViewActions actions{.details = addDetails(menu, workspace.options)};
    QAction* allOperands = addAction(menu, "allOperands", "All o&perands of MIR", {Qt::Key_4},
                                     [&](bool on) { workspace.options.setShowsAllOperands(on); });
    allOperands->setToolTip("Also show renamable, killed, implicit and memory operands, and liveins (4)");
    allOperands->setCheckable(true);
    allOperands->setChecked(workspace.options.showsAllOperands());
    menu.addSeparator();
    actions.highlights = addHighlights(menu, workspace.options);
    menu.addSeparator();
    actions.onlyChanged = addFolding(menu, workspace, graphs);
    menu.addSeparator();
    addAction(menu, "zoomIn", "&Zoom in",
              {Qt::Key_Plus, Qt::Key_Equal, Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
              [&] { graphs.zoomBy(zoomStep); });
    addAction(menu, "zoomOut", "Zoom ou&t", {Qt::Key_Minus, Qt::CTRL | Qt::Key_Minus},
              [&] { graphs.zoomBy(1 / zoomStep); });
    actions.fit = addAction(menu, "fit", "&Fit both graphs", {Qt::Key_0}, [&] { graphs.fit(); });
    actions.fit->setIconText("Fit");
    addAction(menu, "resetView", "&Reset the view", {Qt::CTRL | Qt::Key_0}, [&] { graphs.resetView(); });
    menu.addSeparator();
    addAppearance(menu, workspace.options);
    return actions;
}

} // namespace lanescope
