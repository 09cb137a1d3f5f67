#include "app/window/layout_plans.h"

namespace lanescope {
namespace {

/// Tabs that share a place. The first that is available comes to the front.
struct Stack {
    Qt::DockWidgetArea area;
    int share; ///< Of the area's length, in percent.
    std::vector<Panel> open;
    std::vector<Panel> closed;
};

struct Plan {
    int left; ///< Widths, in lines of text.
    int right;
    int bottom; ///< In percent of the window's height.
    bool bottomSpansWindow;
    std::vector<Stack> stacks;
};

Plan planOf(Layout layout) {
    using enum Panel;
    constexpr auto left = Qt::LeftDockWidgetArea;
    constexpr auto right = Qt::RightDockWidgetArea;
    constexpr auto bottom = Qt::BottomDockWidgetArea;
    const std::vector texts{Diff, Source, Lanes, Findings, Log, Compare, Folder, Profile};
    const Stack passes{left, 100, {Passes, Learn}, {Slides}};
    switch (layout) {
    case Layout::Learning:
        return {23,
                17,
                30,
                false,
                {{left, 100, {Learn, Passes}, {Slides}},
                 {right, 68, {Inspector}},
                 {right, 32, {Legend}},
                 {bottom, 100, {}, texts}}};
    case Layout::Debugging:
        return {15,
                27,
                32,
                true,
                {passes,
                 {right, 45, {Inspector, Findings, Compare, Legend}},
                 {right, 55, {Source}},
                 {bottom, 42, {Diff, Log, Folder}},
                 {bottom, 58, {Lanes, Profile}}}};
    case Layout::Profiling:
        return {34,
                15,
                34,
                true,
                {{left, 100, {Source}},
                 {right, 100, {Inspector, Passes}, {Learn, Slides, Legend}},
                 {bottom, 100, {Profile, Lanes, Diff, Findings, Log, Compare, Folder}}}};
    case Layout::Reviewing:
        return {15,
                24,
                25,
                false,
                {passes,
                 {right, 100, {Compare, Inspector, Legend}},
                 {bottom, 100, {Folder}, {Diff, Source, Lanes, Findings, Log, Profile}}}};
    default:
        return {15,
                17,
                20,
                false,
                {passes, {right, 68, {Inspector}}, {right, 32, {Legend}}, {bottom, 100, texts}}};
    }
}

/// Gives the one in front, if any is open.
QDockWidget* fill(const Stack& stack, QMainWindow& window, Docks& docks) {
    std::vector<Panel> panels = stack.open;
    panels.append_range(stack.closed);
    QDockWidget* front = nullptr;
    QDockWidget* first = &docks[panels.front()];
    for (const Panel panel : panels) {
        QDockWidget* dock = &docks[panel];
        if (dock == first)
            window.addDockWidget(stack.area, dock);
        else
            window.tabifyDockWidget(first, dock);
        dock->show();
    }
    for (const Panel panel : panels) {
        const bool isOpen = std::ranges::contains(stack.open, panel) && docks.isAvailable(panel);
        docks[panel].setVisible(isOpen);
        front = isOpen && !front ? &docks[panel] : front;
    }
    return front;
}

} // namespace

void placePanels(Layout layout, QMainWindow& window, Docks& docks) {
    const Plan plan = planOf(layout);
    for (const auto& [panel, dock] : docks.all()) {
        dock->setFloating(false);
        window.removeDockWidget(dock);
    }
    window.setCorner(Qt::BottomLeftCorner,
                     plan.bottomSpansWindow ? Qt::BottomDockWidgetArea : Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner,
                     plan.bottomSpansWindow ? Qt::BottomDockWidgetArea : Qt::RightDockWidgetArea);
    QList<QDockWidget*> fronts;
    QList<int> widths;
    QList<int> heights;
    const int line = window.fontMetrics().height();
    for (const Stack& stack : plan.stacks) {
        QDockWidget* front = fill(stack, window, docks);
        if (!front)
            continue;
        const bool isBelow = stack.area == Qt::BottomDockWidgetArea;
        const int side = (stack.area == Qt::LeftDockWidgetArea ? plan.left : plan.right) * line;
        fronts << front;
        widths << (isBelow ? window.width() * stack.share / 100 : side);
        heights << window.height() * (isBelow ? plan.bottom : stack.share) / 100;
    }
    window.layout()->activate();
    for (QDockWidget* front : fronts)
        raiseTab(*front);
    window.resizeDocks(fronts, widths, Qt::Horizontal);
    window.resizeDocks(fronts, heights, Qt::Vertical);
}

} // namespace lanescope
