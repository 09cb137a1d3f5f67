#include "core/client/layout/drawing.h"

#include "core/client/layout/axes.h"
#include "core/client/layout/ports.h"
#include "core/client/layout/regions.h"

#include <algorithm>
#include <cmath>

namespace lanescope::layout {
namespace {

class Drawing {
public:
    Drawing(const Graph& graph, int scope, const Body& body, Size label, Sheet& sheet)
        : graph_(graph), scope_(scope), body_(body), label_{std::ceil(label.width), std::ceil(label.height)},
          sheet_(sheet), rows_(assignRows(body)), columns_(buildColumns(body, rows_)) {}

    void draw() {
        const std::vector<int> order = orderColumns(body_, rows_, columns_);
        const std::vector<Separation> separations = mergeAndSeparate(body_, rows_, order, columns_);
        axes_ = placeAxes(body_, columns_, order, separations);
        measureWidth();
        runs_ = placePorts(body_, columns_, axes_);
        stackRows();
        writeUnits();
        writeTurns();
        writeOutline(order);
        placeLabel();
    }

private:
    bool isCycle() const { return columns_.back != none; }

    int bandOf(int run) const { return columns_.segments[run].band; }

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

    std::vector<double> railsThrough(int band) const {
        std::vector<double> rails;
        for (int index = 0; index < axes_.size(); ++index)
            if (columns_.all[index].top <= band && band < columns_.all[index].bottom)
                rails.push_back(axes_[index]);
        if (columns_.wall != none)
            for (const Gate& gate : band < rows_.of[body_.wall.unit] ? body_.wall.entries : body_.wall.exits)
                rails.push_back(wallLeft() + gate.x);
        return rails;
    }

    double wallLeft() const { return axes_[columns_.wall] - body_.units[body_.wall.unit].left; }

    void stackRows() {
        std::vector<double> heights(rows_.last);
        for (int unit = 0; unit < body_.units.size(); ++unit)
            heights[rows_.of[unit]] = std::max(heights[rows_.of[unit]], body_.units[unit].height);
        runsIn_ = Groups(rows_.last, runs_.size(), [&](int run) { return bandOf(run); });
        BandRouter router;
        rowTop_.resize(rows_.last + 1);
        firstTrack_.resize(rows_.last);
        for (int band = 0; band < rows_.last; ++band) {
            const int tracks = router.route(runs_, runsIn_[band], [&] { return railsThrough(band); });
            double above = spacing::departure;
            double below = band + 1 < rows_.last ? spacing::arrival : spacing::clearance;
            if (band == 0)
                above = isCycle() ? std::max(label_.height + 2 * spacing::label, spacing::clearance) : 0;
            if (!isCycle() && band + 1 == rows_.last)
                below = 0;
            firstTrack_[band] = rowTop_[band] + heights[band] + above;
            rowTop_[band + 1] = firstTrack_[band] + std::max(tracks - 1, 0) * spacing::clearance + below;
        }
        for (const Run& run : runs_)
            if (run.secondTrack != none)
                include(0, run.detour);
    }

    /// Beside the rails that enter: on their left if it fits there, or else on their right.
    void placeLabel() {
        Outline& outline = sheet_.outlines[scope_];
        double firstEntry = outline.size.width;
        double lastEntry = 0;
        for (const Gate& gate : outline.entries) {
            firstEntry = std::min(firstEntry, gate.x);
            lastEntry = std::max(lastEntry, gate.x);
        }
        const double room = label_.width + 2 * spacing::corner;
        const double start = room <= firstEntry ? 0 : lastEntry;
        outline.size.width = std::max(outline.size.width, start + room);
        sheet_.labels[scope_] = {start + spacing::corner, spacing::label};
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

    int addTurn(const Turn& turn) {
        sheet_.turns.push_back(turn);
        return std::ssize(sheet_.turns) - 1;
    }

    int turnAfter(int index) const {
        const Segment& segment = columns_.segments[index];
        if (segment.lower.unit != none)
            return body_.links[segment.link].turnAfter;
        if (segment.lower.column == columns_.back)
            return turnFrom_[columns_.comeback];
        // Where a chain skips rows, its two segments follow each other.
        const Column& column = columns_.all[segment.lower.column];
        const int departure = column.isRail() ? column.departure : index + 1;
        return departure == none ? exitTurn_[segment.lower.column] : turnFrom_[departure];
    }

    void writeRun(int index) {
        const Segment& segment = columns_.segments[index];
        const Run& run = runs_[index];
        int turn = turnAfter(index);
        const auto prepend = [&](double x, int track) {
            turn =
                addTurn({{x - left_, firstTrack_[segment.band] + track * spacing::clearance}, scope_, turn});
        };
        if (run.secondTrack != none)
            prepend(run.bottom, run.secondTrack);
        if (run.track != none)
            prepend(run.secondTrack == none ? run.bottom : run.detour, run.track);
        turnFrom_[index] = turn;
        if (segment.upper.unit == none)
            return;
        Turn& before = sheet_.turns[body_.links[segment.link].turnBefore];
        before.next = turn;
        if (body_.units[segment.upper.unit].isBlock())
            before = {{run.top - left_, 0}, scope_, turn};
    }

    /// Against the direction of the edges, so that each turn knows the next.
    void writeTurns() {
        turnFrom_.resize(runs_.size());
        exitTurn_.resize(columns_.all.size());
        for (int rail = 0; rail < exitTurn_.size(); ++rail)
            if (columns_.all[rail].link != none && columns_.all[rail].bottom == rows_.last)
                exitTurn_[rail] = addTurn({});
        const int comeback = addTurn({});
        if (isCycle())
            turnFrom_[columns_.comeback] = comeback;
        for (int band = rows_.last - 1; band >= 0; --band)
            for (const int run : runsIn_[band])
                writeRun(run);
        if (isCycle())
            sheet_.turns[comeback].next = turnFrom_[columns_.comeback];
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
            const Column& rail = columns_.all[index];
            if (rail.link == none)
                continue;
            const Link& link = body_.links[rail.link];
            if (rail.top == 0)
                outline.entries.push_back({link.target, axes_[index] - left_, turnFrom_[rail.departure]});
            else if (rail.bottom == rows_.last)
                outline.exits.push_back({link.target, axes_[index] - left_, exitTurn_[index], link.scope});
        }
        const auto extend = [&](const std::vector<Gate>& gates, std::vector<Gate>& border) {
            border.reserve(border.size() + gates.size());
            for (const Gate& gate : gates)
                border.emplace_back(gate).x += wallLeft() - left_;
        };
        extend(body_.wall.entries, outline.entries);
        extend(body_.wall.exits, outline.exits);
    }

    const Graph& graph_;
    int scope_;
    const Body& body_;
    Size label_;
    Sheet& sheet_;
    Rows rows_;
    Columns columns_;

    std::vector<double> axes_;
    std::vector<Run> runs_;     ///< One for each segment.
    Groups runsIn_;             ///< For each band.
    std::vector<int> turnFrom_; ///< For each run, the first turn on or after it.
    std::vector<int> exitTurn_; ///< For each rail that leaves the scope, the turn that the parent continues.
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
