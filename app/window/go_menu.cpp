#include "app/window/go_menu.h"

#include "app/window/actions.h"
#include "views/scene/walk.h"

namespace lanescope {
namespace {

GoActions addStepActions(QMenu& menu, StepCursor& cursor) {
    const GoActions actions{addAction(menu, "previousStep", "&Previous step",
                                      {Qt::Key_Left, Qt::Key_BracketLeft},
                                      [&] { cursor.goTo(cursor.neighbour(-1)); }),
                            addAction(menu, "nextStep", "&Next step", {Qt::Key_Right, Qt::Key_BracketRight},
                                      [&] { cursor.goTo(cursor.neighbour(1)); })};
    addAction(menu, "firstStep", "&First step", {Qt::Key_Home}, [&] { cursor.goTo(0); });
    addAction(menu, "lastStep", "&Last step", {Qt::Key_End},
              [&] { cursor.goTo(cursor.listed().empty() ? none : cursor.listed().back()); });
    menu.addSeparator();
    Sides<QAction*> pins;
    for (const Side side : bothSides) {
        const bool isBefore = side == Side::Before;
        pins[side] = addAction(menu, isBefore ? "pinBefore" : "pinAfter",
                               isBefore ? "Pin this step as &before" : "Pin this step as &after",
                               {isBefore ? Qt::Key_B : Qt::Key_A},
                               [&cursor, side](bool on) { cursor.pin(side, on ? cursor.current() : none); });
        pins[side]->setCheckable(true);
    }
    const auto refresh = [&cursor, actions, pins] {
        actions.previousStep->setEnabled(cursor.neighbour(-1) != none);
        actions.nextStep->setEnabled(cursor.neighbour(1) != none);
        for (const Side side : bothSides)
            pins[side]->setChecked(cursor.pinned(side) != none && cursor.pinned(side) == cursor.current());
    };
    QObject::connect(&cursor, &StepCursor::changed, &menu, refresh);
    refresh();
    return actions;
}

void goToChange(Workspace& workspace, int direction) {
    Selection& selection = workspace.selection;
    if (const Comparison* comparison = workspace.presenter.comparison())
        if (const auto stop = nextChange(
                *comparison, {selection.block(Side::Before), selection.block(Side::After)}, direction))
            selection.select(stop->first, stop->second);
}

} // namespace

GoActions fillGoMenu(QMenu& menu, Workspace& workspace, const std::function<void()>& escape) {
    const GoActions actions = addStepActions(menu, workspace.cursor);
    menu.addSeparator();
    addAction(menu, "nextChange", "Next &change", {Qt::Key_N}, [&] { goToChange(workspace, 1); });
    addAction(menu, "previousChange", "Previous c&hange", {Qt::SHIFT | Qt::Key_N},
              [&] { goToChange(workspace, -1); });
    addAction(menu, "nextMatch", "Next &match", {Qt::Key_F3},
              [&] { workspace.selection.selectNextMatch(1); });
    addAction(menu, "previousMatch", "Previous ma&tch", {Qt::SHIFT | Qt::Key_F3},
              [&] { workspace.selection.selectNextMatch(-1); });
    addAction(menu, "deselect", "Back to the graphs, or select n&othing", {Qt::Key_Escape}, escape);
    menu.addSeparator();
    History& history = workspace.history;
    QAction* back = addAction(menu, "back", "Bac&k", {Qt::ALT | Qt::Key_Left}, [&] { history.go(-1); });
    QAction* forward =
        addAction(menu, "forward", "For&ward", {Qt::ALT | Qt::Key_Right}, [&] { history.go(1); });
    const auto refresh = [&history, back, forward] {
        back->setEnabled(history.canGo(-1));
        forward->setEnabled(history.canGo(1));
    };
    QObject::connect(&history, &History::changed, &menu, refresh);
    refresh();
    return actions;
}

} // namespace lanescope
