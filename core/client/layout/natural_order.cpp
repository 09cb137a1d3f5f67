#include "core/client/layout/natural_order.h"

#include <algorithm>
#include <array>
#include <limits>
#include <ranges>
#include <tuple>
#include <utility>

namespace lanescope::layout {
namespace {

/// A linked list that can also tell which of two members comes first.
class Sequence {
public:
    explicit Sequence(int capacity) : head_(capacity), members_(capacity + 1) {
        members_[head_] = {head_, head_, 0};
    }

    bool contains(int member) const { return members_[member].next != none; }
    bool precedes(int a, int b) const { return members_[a].label < members_[b].label; }
    void append(int member) { insertBefore(head_, member); }
    void insertBefore(int place, int member) { insertAfter(members_[place].previous, member); }

    void insertAfter(int place, int member) {
        if (roomAfter(place) < 2)
            relabel();
        const int next = members_[place].next;
        members_[member] = {place, next, members_[place].label + std::min(roomAfter(place) / 2, step)};
        members_[place].next = members_[next].previous = member;
    }

    std::vector<int> toVector() const {
        std::vector<int> order;
        order.reserve(head_);
        for (int member = members_[head_].next; member != head_; member = members_[member].next)
            order.push_back(member);
        return order;
    }

private:
    using Label = std::uint64_t;
    static constexpr Label step = Label{1} << 40;

    struct Member {
        int previous = none;
        int next = none;
        Label label = 0;
    };

    Label roomAfter(int place) const {
        const int next = members_[place].next;
        return (next == head_ ? std::numeric_limits<Label>::max() : members_[next].label) -
               members_[place].label;
    }

    void relabel() {
        Label label = 0;
        for (int member = members_[head_].next; member != head_; member = members_[member].next)
            members_[member].label = label += step;
    }

    int head_;
    std::vector<Member> members_;
};

class NaturalOrder {
public:
    NaturalOrder(const Body& body, const Rows& rows, const Columns& columns)
        : body_(body), rows_(rows), columns_(columns), sequence_(columns.all.size()),
          leaving_(body.units.size(), columns.segments.size(),
                   [&](int segment) { return columns.segments[segment].upper.unit; }),
          latestRailTo_(body.units.size(), none), innermost_(columns.all.size(), {none, none}),
          outerOf_(columns.all.size(), none), forkedAt_(columns.all.size(), none),
          linksInto_(body.units.size()) {
        for (const Link& link : body.links)
            if (link.to >= 0)
                ++linksInto_[link.to];
    }

    std::vector<int> build() {
        addEntries();
        for (const int unit : rows_.topDown) {
            if (!sequence_.contains(columns_.of[unit]))
                sequence_.append(columns_.of[unit]);
            addBranches(unit);
            addShortcuts();
        }
        return sequence_.toVector();
    }

private:
    /// Sorts from left to right; negative on the left of the chain that it branches from.
    using Key = std::tuple<double, int, int>;

    int rowOfTarget(const Link& link) const { return link.to >= 0 ? rows_.of[link.to] : rows_.last; }

    void addEntries() {
        std::vector<std::pair<std::tuple<int, double>, int>> entries;
        for (int rail = 0; rail < columns_.all.size(); ++rail) {
            if (columns_.all[rail].top > 0 || columns_.all[rail].link == none)
                continue;
            const Link& link = body_.links[columns_.all[rail].link];
            const int sideOfPort = link.toOffset < 0 ? -1 : 1;
            const int side = rail == columns_.entry ? 0 : sideOfPort;
            entries.push_back({{side * rowOfTarget(link), link.toOffset}, rail});
            latestRailTo_[link.to] = rail;
        }
        std::ranges::sort(entries);
        if (columns_.back != none)
            sequence_.append(columns_.back);
        for (const auto& [key, rail] : entries)
            sequence_.append(rail);
        if (columns_.entry != none)
            sequence_.insertAfter(columns_.entry, columns_.main);
        else
            sequence_.append(columns_.main);
        if (columns_.wall != none)
            sequence_.append(columns_.wall);
    }

    /// -1 or 1. A rail keeps to the side where its target is. If that is no guide, it avoids a side where an
    /// earlier rail would cut it off, and otherwise follows another rail to the same target.
    int sideOfRail(const Segment& segment) const {
        const Link& link = body_.links[segment.link];
        const int chain = segment.upper.column;
        const auto sideOf = [&](int column) {
            return column != none && sequence_.precedes(column, chain) ? -1 : 1;
        };
        if (link.to == backRail)
            return -1;
        if (link.to >= 0 && columns_.of[link.to] != chain && sequence_.contains(columns_.of[link.to]))
            return sideOf(columns_.of[link.to]);
        const auto isCutOff = [&](int rail) {
            return rail != none && columns_.all[rail].bottom < columns_.all[segment.lower.column].bottom &&
                   columns_.all[rail].net != link.target;
        };
        const auto [left, right] = innermost_[chain];
        if (link.to >= 0 && isCutOff(left) != isCutOff(right))
            return isCutOff(left) ? 1 : -1;
        return link.to >= 0 ? sideOf(latestRailTo_[link.to]) : 1;
    }

    Key keyOf(const Segment& segment) const {
        const Link& link = body_.links[segment.link];
        if (!columns_.all[segment.lower.column].isRail())
            return {segment.upper.offset, 0, link.to};
        const int distance = rowOfTarget(link) + (link.to == backRail ? 1 : 0);
        return {segment.upper.offset, sideOfRail(segment) * distance, std::max(link.to, 0)};
    }

    int targetChain(int rail) const { return columns_.of[body_.links[columns_.all[rail].link].to]; }

    /// A rail into the middle of an arm of its own source, as from a switch to a case that another falls
    /// into.
    bool isShortcut(const Segment& segment) const {
        const int rail = segment.lower.column;
        const int to = body_.links[segment.link].to;
        if (to < 0 || !columns_.all[rail].isRail() || forkedAt_[columns_.of[to]] != segment.upper.unit)
            return false;
        // The arm that runs straight on also holds the place where all arms meet, which is not part of it.
        return columns_.of[to] != segment.upper.column || linksInto_[to] == 2;
    }

    void addShortcuts() {
        std::ranges::sort(shortcuts_, {},
                          [&](int rail) { return std::pair(-columns_.all[rail].bottom, rail); });
        for (const int rail : shortcuts_) {
            sequence_.insertAfter(targetChain(rail), rail);
            outerOf_[rail] = std::exchange(innermost_[targetChain(rail)][1], rail);
        }
    }

    void addBranches(int unit) {
        const int chain = columns_.of[unit];
        for (int& rail : innermost_[chain])
            while (rail != none && columns_.all[rail].bottom <= rows_.of[unit])
                rail = outerOf_[rail];
        Key straightOn{0, 0, none};
        branches_.clear();
        shortcuts_.clear();
        for (const int index : leaving_[unit])
            if (const End& lower = columns_.segments[index].lower;
                lower.unit != none && lower.column != chain)
                forkedAt_[lower.column] = forkedAt_[chain] = unit;
        for (const int index : leaving_[unit]) {
            const Segment& segment = columns_.segments[index];
            if (segment.lower.column == chain)
                straightOn = keyOf(segment);
            else if (isShortcut(segment))
                shortcuts_.push_back(segment.lower.column);
            else
                branches_.emplace_back(keyOf(segment), index);
        }
        std::ranges::sort(branches_);
        int rightmost = chain;
        for (const auto& [key, index] : branches_) {
            const Segment& segment = columns_.segments[index];
            const int column = segment.lower.column;
            if (sequence_.contains(column))
                continue;
            if (key < straightOn) {
                sequence_.insertBefore(chain, column);
            } else {
                sequence_.insertAfter(rightmost, column);
                rightmost = column;
            }
            if (const int to = body_.links[segment.link].to; to >= 0 && segment.lower.unit == none)
                latestRailTo_[to] = column;
        }
        const auto nest = [&](int side, int index) {
            const Segment& segment = columns_.segments[index];
            if (segment.lower.unit == none && columns_.all[segment.lower.column].arrival == index)
                outerOf_[segment.lower.column] = std::exchange(innermost_[chain][side], segment.lower.column);
        };
        for (const auto& [key, index] : branches_)
            if (key < straightOn)
                nest(0, index);
        for (const auto& [key, index] : std::views::reverse(branches_))
            if (key >= straightOn)
                nest(1, index);
    }

    const Body& body_;
    const Rows& rows_;
    const Columns& columns_;
    Sequence sequence_;
    Groups leaving_;
    std::vector<int> latestRailTo_;
    std::vector<std::array<int, 2>>
        innermost_;              ///< For each chain, its nearest open rail on the left and on the right.
    std::vector<int> outerOf_;   ///< For each rail, the one that was nearest before it.
    std::vector<int> forkedAt_;  ///< For each chain, the latest fork that it is an arm of.
    std::vector<int> linksInto_; ///< For each unit.
    std::vector<std::pair<Key, int>> branches_;
    std::vector<int> shortcuts_;
};

} // namespace

std::vector<int> naturalOrder(const Body& body, const Rows& rows, const Columns& columns) {
    return NaturalOrder(body, rows, columns).build();
}

} // namespace lanescope::layout
