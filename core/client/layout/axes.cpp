// Columns are first packed against the main path from both sides, which makes the picture narrow. Then each
// moves, within the room that its neighbours leave, to where it saves a bend.
#include "core/client/layout/axes.h"

#include "core/client/layout/spacing.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace lanescope::layout {
namespace {

constexpr int alignmentRounds = 2;

class Placement {
public:
    Placement(const Body& body, const Columns& columns, const std::vector<Separation>& separations)
        : body_(body), columns_(columns), separations_(separations), x_(columns.all.size(), std::nan("")),
          onLeft_(x_.size(), separations.size(), [&](int index) { return separations[index].right; }),
          onRight_(x_.size(), separations.size(), [&](int index) { return separations[index].left; }),
          feeding_(x_.size(), columns.segments.size(), [&](int index) {
              const Segment& segment = columns.segments[index];
              const bool betweenChains = segment.upper.unit != none && segment.lower.unit != none;
              return betweenChains && segment.upper.column != segment.lower.column ? segment.lower.column
                                                                                   : none;
          }) {}

    std::vector<double> run(const std::vector<int>& order) {
        pack(order);
        for (int round = 0; round < alignmentRounds; ++round) {
            moved_ = false;
            for (const int column : std::views::reverse(order))
                align(column);
            for (const int column : order)
                align(column);
            if (!moved_)
                break;
        }
        return std::move(x_);
    }

private:
    bool isPlaced(int column) const { return !std::isnan(x_[column]); }

    double leftLimit(int column) const {
        double limit = -spacing::infinity;
        for (const int index : onLeft_[column])
            if (const Separation& separation = separations_[index]; isPlaced(separation.left))
                limit = std::max(limit, x_[separation.left] + separation.distance);
        return limit;
    }

    double rightLimit(int column) const {
        double limit = spacing::infinity;
        for (const int index : onRight_[column])
            if (const Separation& separation = separations_[index]; isPlaced(separation.right))
                limit = std::min(limit, x_[separation.right] - separation.distance);
        return limit;
    }

    void pack(const std::vector<int>& order) {
        const auto placeAt = [&](int column, double x) {
            if (!isPlaced(column) && std::isfinite(x))
                x_[column] = x;
        };
        x_[columns_.main] = 0;
        for (const int column : order)
            placeAt(column, leftLimit(column));
        for (const int column : std::views::reverse(order))
            placeAt(column, rightLimit(column));
        for (const int column : order)
            if (!isPlaced(column))
                placeAt(column, std::max(0.0, leftLimit(column)));
    }

    void align(int index) {
        const Column& column = columns_.all[index];
        if (index == columns_.main || index == columns_.back || column.bottom < column.top)
            return;
        const double low = leftLimit(index);
        const double high = rightLimit(index);
        const double wish = column.isRail() ? railWish(column, low, high) : chainWish(index);
        const double x = std::clamp(wish, low, high);
        moved_ |= x != x_[index];
        x_[index] = x;
    }

    double at(const End& end) const { return x_[end.column] + end.offset; }
    bool isGate(const End& end) const { return end.unit != none && !body_.units[end.unit].isBlock(); }

    /// In line with one of its ends: a gate, which cannot slide, before a port, and the source before the
    /// target.
    double railWish(const Column& rail, double low, double high) const {
        const End* first = rail.arrival == none ? nullptr : &columns_.segments[rail.arrival].upper;
        const End* second = rail.departure == none ? nullptr : &columns_.segments[rail.departure].lower;
        if (!first || !second || second->column == columns_.back)
            return at(first ? *first : *second);
        if (isGate(*second) && !isGate(*first))
            std::swap(first, second);
        const auto fits = [&](const End& end) { return low <= at(end) && at(end) <= high; };
        return at(!fits(*first) && fits(*second) ? *second : *first);
    }

    /// Below the nearest unit that leads to its top.
    double chainWish(int chain) const {
        double wish = x_[chain];
        double nearest = spacing::infinity;
        for (const int index : feeding_[chain]) {
            const Segment& segment = columns_.segments[index];
            const double x = at(segment.upper) - segment.lower.offset;
            if (segment.band + 1 == columns_.all[chain].top && std::abs(x - x_[chain]) < nearest) {
                nearest = std::abs(x - x_[chain]);
                wish = x;
            }
        }
        return wish;
    }

    const Body& body_;
    const Columns& columns_;
    const std::vector<Separation>& separations_;
    std::vector<double> x_;
    Groups onLeft_;
    Groups onRight_;
    Groups feeding_;
    bool moved_ = false;
};

} // namespace

std::vector<double> placeAxes(const Body& body, const Columns& columns, const std::vector<int>& order,
                              const std::vector<Separation>& separations) {
    return Placement(body, columns, separations).run(order);
}

} // namespace lanescope::layout
