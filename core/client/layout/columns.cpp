#include "core/client/layout/columns.h"

#include <algorithm>
#include <ranges>
#include <tuple>

namespace lanescope::layout {
namespace {

class ColumnBuilder {
public:
    ColumnBuilder(const Body& body, const Rows& rows) : body_(body), rows_(rows) {}

    Columns build() {
        columns_.all.reserve(body_.units.size() + body_.links.size() + 1);
        columns_.segments.reserve(2 * body_.links.size() + 1);
        addChains();
        if (body_.mainEntry != none) {
            columns_.back = columns_.all.size();
            columns_.all.push_back({.top = 0, .bottom = rows_.last, .net = backRail});
        }
        std::vector<int> exits;
        for (int index = 0; index < body_.links.size(); ++index) {
            const Link& link = body_.links[index];
            if (link.to == outside)
                exits.push_back(index);
            else if (link.to == backRail)
                connect(index, {columns_.back}, rows_.last);
            else
                connect(index, {columns_.of[link.to], link.to, link.toOffset}, rows_.of[link.to]);
        }
        addExits(exits);
        if (body_.mainEntry != none)
            addComeback();
        return std::move(columns_);
    }

private:
    /// Whether no other way to the link's end passes more blocks. Only a box can make such a link skip rows.
    bool isHeaviest(const Link& link) const {
        return link.to >= 0 && above_[link.to] == above_[link.from] + body_.units[link.from].blockCount;
    }

    void addChains() {
        above_.resize(body_.units.size());
        for (const int unit : rows_.topDown)
            for (const int link : rows_.outgoing[unit])
                if (const int to = body_.links[link].to; to >= 0)
                    above_[to] = std::max(above_[to], above_[unit] + body_.units[unit].blockCount);
        reach_.resize(body_.units.size());
        for (const int unit : std::views::reverse(rows_.topDown)) {
            for (const int link : rows_.outgoing[unit])
                if (isHeaviest(body_.links[link]))
                    reach_[unit] = std::max(reach_[unit], reach_[body_.links[link].to]);
            reach_[unit] += body_.units[unit].blockCount;
        }
        onChain_.resize(body_.links.size());
        columns_.of.assign(body_.units.size(), none);
        columns_.main = 0;
        if (body_.wall.unit != none)
            columns_.of[body_.wall.unit] = columns_.wall = 1;
        addChain(body_.start);
        if (body_.wall.unit != none)
            columns_.all.push_back({.top = 0, .bottom = rows_.last});
        for (const int unit : rows_.topDown)
            if (columns_.of[unit] == none)
                addChain(unit);
    }

    void addChain(int first) {
        Column chain{.top = rows_.of[first]};
        for (int unit = first; unit != none; unit = extendChain(unit)) {
            columns_.of[unit] = columns_.all.size();
            chain.bottom = rows_.of[unit];
        }
        columns_.all.push_back(chain);
    }

    /// Takes the free successor that reaches furthest; the middle one among equals, which centres a switch.
    int extendChain(int unit) {
        const auto reachOf = [&](int link) { return reach_[body_.links[link].to]; };
        best_.clear();
        for (const int link : rows_.outgoing[unit]) {
            if (!isHeaviest(body_.links[link]) || columns_.of[body_.links[link].to] != none)
                continue;
            if (!best_.empty() && reachOf(link) > reachOf(best_.front()))
                best_.clear();
            if (best_.empty() || reachOf(link) == reachOf(best_.front()))
                best_.push_back(link);
        }
        if (best_.empty())
            return none;
        const int link = best_[(best_.size() - 1) / 2];
        onChain_[link] = true;
        return body_.links[link].to;
    }

    /// Of the links to one target, one has its rail run to the border, and the others join it there.
    void addExits(std::vector<int>& exits) {
        const auto key = [&](int index) {
            const Link& link = body_.links[index];
            const int row = rows_.of[link.from];
            const bool endsMainPath = row + 1 == rows_.last && columns_.of[link.from] == columns_.main;
            return std::tuple(link.target, !endsMainPath, row, index);
        };
        std::vector<int> byTarget = exits;
        std::ranges::sort(byTarget, {}, key);
        std::vector<int> leaderOf(body_.links.size());
        for (int leader = none; const int link : byTarget) {
            if (leader == none || body_.links[leader].target != body_.links[link].target)
                leader = link;
            leaderOf[link] = leader;
        }
        std::vector<int> railOf(body_.links.size());
        for (const int link : exits)
            if (leaderOf[link] == link)
                railOf[link] = addRail(link, rows_.last);
        for (const int link : exits)
            if (leaderOf[link] != link)
                connect(link, {railOf[leaderOf[link]]}, rows_.last);
    }

    void addComeback() {
        const Column& entry = columns_.all[columns_.entry];
        const End join = entry.bottom == 0 ? columns_.segments[entry.departure].lower : End{columns_.entry};
        columns_.comeback = columns_.segments.size();
        columns_.segments.push_back({0, body_.mainEntry, {columns_.back}, join});
    }

    End source(const Link& link) const { return {columns_.of[link.from], link.from, link.fromOffset}; }

    int addRail(int index, int bottom) {
        const Link& link = body_.links[index];
        const int rail = columns_.all.size();
        Column column{.top = 0, .bottom = bottom, .link = index, .net = netOf(link)};
        if (link.from != outside) {
            column.top = rows_.of[link.from] + 1;
            column.arrival = columns_.segments.size();
            columns_.segments.push_back({column.top - 1, index, source(link), {rail}});
        }
        if (index == body_.mainEntry)
            columns_.entry = rail;
        columns_.all.push_back(column);
        return rail;
    }

    void connect(int index, const End& lower, int row) {
        const Link& link = body_.links[index];
        if (link.from != outside && rows_.of[link.from] + 1 == row) {
            columns_.segments.push_back({row - 1, index, source(link), lower});
            return;
        }
        if (onChain_[index]) {
            columns_.segments.push_back({rows_.of[link.from], index, source(link), {lower.column}});
            columns_.segments.push_back({row - 1, index, {lower.column}, lower});
            return;
        }
        const int rail = addRail(index, row - 1);
        columns_.all[rail].departure = columns_.segments.size();
        columns_.segments.push_back({row - 1, index, {rail}, lower});
    }

    const Body& body_;
    const Rows& rows_;
    Columns columns_;
    std::vector<int> above_;    ///< For each unit, the most blocks that a way to it passes.
    std::vector<int> reach_;    ///< The most blocks that a chain from it could hold.
    std::vector<bool> onChain_; ///< For each link.
    std::vector<int> best_;
};

} // namespace

Columns buildColumns(const Body& body, const Rows& rows) {
    return ColumnBuilder(body, rows).build();
}

} // namespace lanescope::layout
