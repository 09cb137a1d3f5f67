#include "core/client/layout/rails.h"

#include "core/client/layout/spacing.h"

#include <bit>

namespace lanescope::layout {
namespace {

constexpr int shortRailRows = 2;

/// The columns that are present in one row, as a bit for each place in the order.
class Presence {
public:
    explicit Presence(const std::vector<int>& order)
        : order_(order), position_(positionsIn(order)), words_(order.size() / 64 + 1) {}

    bool contains(int column) const { return (words_[position_[column] / 64] & bitOf(column)) != 0; }
    bool precedes(int a, int b) const { return position_[a] < position_[b]; }
    void insert(int column) { words_[position_[column] / 64] |= bitOf(column); }
    void erase(int column) { words_[position_[column] / 64] &= ~bitOf(column); }

    int leftOf(int column) const {
        int word = position_[column] / 64;
        std::uint64_t bits = words_[word] & (bitOf(column) - 1);
        while (bits == 0 && word > 0)
            bits = words_[--word];
        return bits == 0 ? none : order_[64 * word + 63 - std::countl_zero(bits)];
    }

    int rightOf(int column) const {
        int word = position_[column] / 64;
        std::uint64_t bits = words_[word] & ~(bitOf(column) | (bitOf(column) - 1));
        while (bits == 0 && word + 1 < words_.size())
            bits = words_[++word];
        return bits == 0 ? none : order_[64 * word + std::countr_zero(bits)];
    }

private:
    std::uint64_t bitOf(int column) const { return std::uint64_t{1} << (position_[column] % 64); }

    const std::vector<int>& order_;
    std::vector<int> position_;
    std::vector<std::uint64_t> words_;
};

class Sweep {
public:
    Sweep(const Body& body, const Rows& rows, const std::vector<int>& order, Columns& columns)
        : body_(body), rows_(rows), columns_(columns), present_(order), unitIn_(order.size(), none),
          mergedInto_(order.size(), none) {}

    std::vector<Separation> run() {
        std::vector<Column>& all = columns_.all;
        const Groups starting(rows_.last + 1, all.size(), [&](int column) { return all[column].top; });
        const Groups ended(rows_.last + 2, all.size(), [&](int column) { return all[column].bottom + 1; });
        const Groups units(rows_.last + 1, body_.units.size(), [&](int unit) { return rows_.of[unit]; });
        separations_.reserve(2 * (all.size() + body_.units.size()));
        if (columns_.wall != none)
            unitIn_[columns_.wall] = body_.wall.unit;
        for (int row = 0; row <= rows_.last; ++row) {
            for (const int column : ended[row])
                present_.erase(column);
            for (const int column : starting[row])
                present_.insert(column);
            for (const int unit : units[row])
                unitIn_[columns_.of[unit]] = unit;

            for (const int column : ended[row])
                mergeAround(present_.leftOf(column), row);
            for (const int column : starting[row])
                mergeAround(column, row);

            for (const int column : starting[row])
                if (all[column].isRail() && present_.contains(column))
                    separate(column, row);
            for (const int unit : units[row])
                separate(columns_.of[unit], row);
            for (const int unit : units[row])
                if (unit != body_.wall.unit)
                    unitIn_[columns_.of[unit]] = none;
        }
        for (Segment& segment : columns_.segments)
            while (segment.band != none && all[segment.lower.column].bottom <= segment.band)
                segment.lower.column = mergedInto_[segment.lower.column];
        return std::move(separations_);
    }

private:
    void mergeAround(int rail, int row) {
        if (rail == none || !columns_.all[rail].isRail() || !present_.contains(rail))
            return;
        const auto sameNet = [&](int other) {
            return other != none && columns_.all[other].net == columns_.all[rail].net;
        };
        while (sameNet(present_.leftOf(rail)))
            rail = merge(present_.leftOf(rail), rail, row);
        while (sameNet(present_.rightOf(rail)))
            rail = merge(rail, present_.rightOf(rail), row);
    }

    /// The rail that runs further down survives. Else the older one does, which stays straight while others
    /// join it; but not if that would lead an arm's last edge outward only to bring it back.
    bool keepsLeft(int left, int right) const {
        const std::vector<Column>& all = columns_.all;
        if (all[left].bottom != all[right].bottom)
            return all[left].bottom > all[right].bottom;
        const bool leftIsInner = present_.precedes(columns_.segments[all[left].departure].lower.column, left);
        const Column& inner = all[leftIsInner ? left : right];
        const Column& outer = all[leftIsInner ? right : left];
        if (inner.top <= outer.top)
            return leftIsInner;
        const bool endsArm = all[columns_.segments[inner.arrival].upper.column].bottom < inner.top;
        return leftIsInner == (endsArm && inner.bottom - inner.top < shortRailRows);
    }

    int merge(int left, int right, int row) {
        const auto [kept, dropped] = keepsLeft(left, right) ? std::pair(left, right) : std::pair(right, left);
        Column& rail = columns_.all[dropped];
        Segment& departure = columns_.segments[rail.departure];
        departure.band = rail.top < row ? row - 1 : none;
        departure.lower = {kept};
        rail.bottom = row - 1;
        mergedInto_[dropped] = kept;
        present_.erase(dropped);
        return kept;
    }

    void separate(int column, int row) {
        separate(present_.leftOf(column), column, row);
        // A neighbour that is new in this row looks to its left itself.
        const int right = present_.rightOf(column);
        if (right != none &&
            (right == columns_.wall || (unitIn_[right] == none && columns_.all[right].top < row)))
            separate(column, right, row);
    }

    void separate(int left, int right, int row) {
        if (left == none || left == columns_.back)
            return;
        const int leftUnit = unitIn_[left];
        const int rightUnit = unitIn_[right];
        double distance = leftUnit != none && rightUnit != none ? spacing::unit : spacing::margin;
        if (leftUnit == none && rightUnit == none)
            distance = leaveOneBlock(left, right, row) ? spacing::port : spacing::rail;
        distance += leftUnit == none ? 0 : body_.units[leftUnit].right;
        distance += rightUnit == none ? 0 : body_.units[rightUnit].left;
        separations_.push_back({left, right, distance});
    }

    /// Two such rails can drop straight from their ports if they lie as far apart.
    bool leaveOneBlock(int a, int b, int row) const {
        if (row == 0 || columns_.all[a].top != row || columns_.all[b].top != row)
            return false;
        const int source = body_.links[columns_.all[a].link].from;
        return source == body_.links[columns_.all[b].link].from && body_.units[source].isBlock();
    }

    const Body& body_;
    const Rows& rows_;
    Columns& columns_;
    Presence present_;
    std::vector<int> unitIn_; ///< For each chain, its unit in the current row.
    std::vector<int> mergedInto_;
    std::vector<Separation> separations_;
};

} // namespace

std::vector<Separation> mergeAndSeparate(const Body& body, const Rows& rows, const std::vector<int>& order,
                                         Columns& columns) {
    return Sweep(body, rows, order, columns).run();
}

} // namespace lanescope::layout
