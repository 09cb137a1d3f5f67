#include "core/layout/drawing.h"

#include "core/layout/axes.h"
#include "core/layout/ports.h"
#include "core/layout/regions.h"

#include <algorithm>
#include <cmath>

namespace lanescope::layout {
namespace {

class Drawing {
public:
    Drawing(const Graph& graph, int scope, const Body& body, Size label, Sheet& sheet)
        : graph_(graph), scope_(scope), body_(body), label_{std::ceil(label.width), std::ceil(label.height)},
          sheet_(sheet), rows_(assignRows(body)), columns_(buildColumns(body, rows_)),
          firstTurn_(sheet.turns.size()) {}

    void draw() {
        const std::vector<int> order = orderColumns(body_, rows_, columns_);
        const std::vector<Separation> separations = mergeAndSeparate(body_, rows_, order, columns_);
        axes_ = placeAxes(body_, columns_, order, separations);
        measureWidth();
        runs_ = placePorts(body_, columns_, axes_);
        if (isCycle()) {
            // The back channel's upper end, which joins the edges from outside on their way to the header.
            const Column& entry = columns_.all[columns_.entry];
            const double join = entry.bottom == 0 ? runs_[entry.departure].bottom : axes_[columns_.entry];
            runs_.push_back({axes_[columns_.back], join});
        }
        stackRows();
        placeLabel();
        writeUnits();
        writeTurns();
        writeOutline(order);
    }

private:
    bool isCycle() const { return columns_.back != none; }
    int returnRun() const { return columns_.segments.size(); }
    int channelOf(int run) const { return run == returnRun() ? 0 : columns_.segments[run].channel; }

    void include(double left, double right) {
        left_ = std::min(left_, left - spacing::margin);
        right_ = std::max(right_, right + spacing::margin);
    }

    void measureWidth() {
        for (int unit = 0; unit < body_.units.size(); ++unit) {
            const double axis = axes_[columns_.of[unit]];
            include(axis - body_.units[unit].left, axis + body_.units[unit].right);
        }
        for (int column = 0; column < axes_.size(); ++column)
            if (column != columns_.back && columns_.all[column].top <= columns_.all[column].bottom)
                include(axes_[column], axes_[column]);
        if (isCycle()) {
            axes_[columns_.back] = left_;
            left_ -= spacing::clearance;
        }
    }

    std::vector<double> lanesThrough(int channel) const {
        std::vector<double> lanes;
        for (int index = 0; index < axes_.size(); ++index)
            if (const Column& lane = columns_.all[index];
                lane.isLane() && lane.top <= channel && channel < lane.bottom)
                lanes.push_back(axes_[index]);
        return lanes;
    }

    void stackRows() {
        std::vector<double> heights(rows_.last);
        for (int unit = 0; unit < body_.units.size(); ++unit)
            heights[rows_.of[unit]] = std::max(heights[rows_.of[unit]], body_.units[unit].height);
        Groups runsIn(rows_.last, runs_.size(), [&](int run) { return channelOf(run); });
        ChannelRouter router;
        rowTop_.resize(rows_.last + 1);
        firstTrack_.resize(rows_.last);
        for (int channel = 0; channel < rows_.last; ++channel) {
            const int tracks = router.route(runs_, runsIn[channel], [&] { return lanesThrough(channel); });
            double above = spacing::departure;
            double below = channel + 1 < rows_.last ? spacing::arrival : spacing::clearance;
            if (channel == 0)
                above = isCycle() ? std::max(label_.height + 2 * spacing::label, spacing::clearance) : 0;
            if (!isCycle() && channel + 1 == rows_.last)
                below = 0;
            firstTrack_[channel] = rowTop_[channel] + heights[channel] + above;
            rowTop_[channel + 1] =
                firstTrack_[channel] + std::max(tracks - 1, 0) * spacing::clearance + below;
        }
        for (const Run& run : runs_)
            if (run.secondTrack != none)
                include(0, run.detour);
    }

    /// Beside the lanes that enter: on their left if it fits there, or else on their right.
    void placeLabel() {
        double firstEntry = right_;
        double lastEntry = left_;
        for (int column = 0; column < axes_.size(); ++column) {
            if (columns_.all[column].top == 0 && column != columns_.back) {
                firstEntry = std::min(firstEntry, axes_[column]);
                lastEntry = std::max(lastEntry, axes_[column]);
            }
        }
        const double room = label_.width + 2 * spacing::corner;
        const double start = left_ + room <= firstEntry ? left_ : lastEntry;
        right_ = std::max(right_, start + room);
        sheet_.labels[scope_] = {start + spacing::corner - left_, spacing::label};
    }

    void writeUnits() {
        for (int index = 0; index < body_.units.size(); ++index) {
            const Unit& unit = body_.units[index];
            const double axis = axes_[columns_.of[index]] - left_;
            const double top = rowTop_[rows_.of[index]];
            if (unit.isBlock())
                sheet_.nodes[unit.node] = {axis - graph_.nodes[unit.node].size.width / 2, top};
            else
                sheet_.scopes[unit.scope] = {axis - unit.left, top};
        }
    }

    /// Each run has a turn, and so has each column, for an exit to continue from.
    int turnOfRun(int run) const { return firstTurn_ + run; }
    int turnOfExit(int column) const { return firstTurn_ + runs_.size() + column; }

    int turnAfter(int run) const {
        if (run == returnRun()) {
            const Column& entry = columns_.all[columns_.entry];
            return entry.bottom == 0 ? body_.links[entry.link].turnAfter : turnOfRun(entry.departure);
        }
        const Segment& segment = columns_.segments[run];
        if (segment.lower.unit != none)
            return body_.links[segment.link].turnAfter;
        if (segment.lower.column == columns_.back)
            return turnOfRun(returnRun());
        const int departure = columns_.all[segment.lower.column].departure;
        return departure == none ? turnOfExit(segment.lower.column) : turnOfRun(departure);
    }

    void writeTurns() {
        std::vector<Turn>& turns = sheet_.turns;
        turns.resize(turnOfExit(columns_.all.size()));
        for (int index = 0; index < runs_.size(); ++index) {
            if (channelOf(index) == none)
                continue;
            const Run& run = runs_[index];
            const auto turnTo = [&](double x, int track, int next) {
                return Turn{
                    {x - left_, firstTrack_[channelOf(index)] + track * spacing::clearance}, scope_, next};
            };
            Turn turn{.next = turnAfter(index)};
            if (run.secondTrack != none) {
                turns.push_back(turnTo(run.bottom, run.secondTrack, turn.next));
                turn = turnTo(run.detour, run.track, turns.size() - 1);
            } else if (run.track != none) {
                turn = turnTo(run.bottom, run.track, turn.next);
            }
            turns[turnOfRun(index)] = turn;
        }
        for (int index = 0; index < columns_.segments.size(); ++index) {
            const Segment& segment = columns_.segments[index];
            if (segment.upper.unit == none)
                continue;
            Turn& before = turns[body_.links[segment.link].turnBefore];
            if (body_.units[segment.upper.unit].isBlock())
                before = {{runs_[index].top - left_, 0}, scope_};
            before.next = turnOfRun(index);
        }
    }

    void writeOutline(const std::vector<int>& order) {
        Outline& outline = sheet_.outlines[scope_];
        outline.size = {right_ - left_, rowTop_.back()};
        outline.axis = (isCycle() ? axes_[columns_.entry] : 0) - left_;
        for (const Unit& unit : body_.units) {
            outline.blockCount += unit.blockCount;
            if (!unit.isBlock())
                sheet_.outlines[unit.scope] = {.size = sheet_.outlines[unit.scope].size};
        }
        for (const int index : order) {
            const Column& lane = columns_.all[index];
            if (lane.link == none)
                continue;
            const Link& link = body_.links[lane.link];
            if (lane.top == 0)
                outline.entries.push_back({link.target, axes_[index] - left_, turnOfRun(lane.departure)});
            else if (lane.bottom == rows_.last)
                outline.exits.push_back({link.target, axes_[index] - left_, turnOfExit(index), link.scope});
        }
    }

    const Graph& graph_;
    int scope_;
    const Body& body_;
    Size label_;
    Sheet& sheet_;
    Rows rows_;
    Columns columns_;
    int firstTurn_;
    std::vector<double> axes_;
    std::vector<Run>
        runs_; ///< One for each segment, and in a cycle one more, from the back channel to the header.
    std::vector<double> rowTop_;
    std::vector<double> firstTrack_;
    double left_ = 0; ///< The borders, measured from the main path.
    double right_ = 0;
};

} // namespace

void drawScope(const Graph& graph, int scope, const Body& body, Size label, Sheet& sheet) {
    Drawing(graph, scope, body, label, sheet).draw();
}

} // namespace lanescope::layout
