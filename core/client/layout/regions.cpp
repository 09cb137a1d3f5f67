// A region runs from a unit, its head, to the head's immediate post-dominator, its join, if the head
// dominates the join. Nothing else enters or leaves it, and one chain, its trunk, runs through it from head
// to join. So the enclosing region sees only the trunk, and the region's own columns are spliced in directly
// beside that.
#include "core/client/layout/regions.h"

#include "core/client/layout/natural_order.h"
#include "core/client/layout/ordering_problem.h"
#include "core/client/layout/tree.h"

#include <algorithm>
#include <ranges>

namespace lanescope::layout {
namespace {

/// A region has the number of its head. The whole body has the number after the last unit.
struct Regions {
    std::vector<int> joinOf;   ///< For each unit that heads a region.
    std::vector<int> ofInside; ///< For each unit, the innermost region that holds it between head and join.
    int whole = 0;

    int of(const Link& link) const {
        if (link.from == outside)
            return whole;
        return joinOf[link.from] != none ? link.from : ofInside[link.from];
    }
};

Tree dominators(const Body& body, const Rows& rows) {
    const int root = body.units.size();
    Tree tree(root + 1, root);
    std::vector<int> above(root, none);
    if (body.wall.unit != none)
        above[body.wall.unit] = root;
    for (const Link& link : body.links)
        if (link.from == outside)
            above[link.to] = root;
    for (const int unit : rows.topDown) {
        tree.attach(unit, above[unit] == none ? root : above[unit]);
        for (const int link : rows.outgoing[unit])
            if (const int to = body.links[link].to; to >= 0)
                above[to] = above[to] == none ? unit : tree.commonAncestor(above[to], unit);
    }
    return tree;
}

Tree postDominators(const Body& body, const Rows& rows) {
    const int root = body.units.size();
    Tree tree(root + 1, root);
    for (const int unit : std::views::reverse(rows.topDown)) {
        int below = none;
        for (const int link : rows.outgoing[unit]) {
            const int to = body.links[link].to >= 0 ? body.links[link].to : root;
            below = below == none ? to : tree.commonAncestor(below, to);
        }
        tree.attach(unit, below == none ? root : below);
    }
    return tree;
}

Regions findRegions(const Body& body, const Rows& rows, const Columns& columns) {
    const Tree above = dominators(body, rows);
    const Tree below = postDominators(body, rows);
    const int whole = body.units.size();
    Regions regions{std::vector(whole, none), std::vector(whole, whole), whole};
    for (const int unit : rows.topDown) {
        const int join = below.parent(unit);
        if (join != whole && above.parent(join) == unit && columns.of[join] == columns.of[unit])
            regions.joinOf[unit] = join;
        if (const int head = above.parent(unit); head != whole) {
            const bool inside = regions.joinOf[head] != none && regions.joinOf[head] != unit;
            regions.ofInside[unit] = inside ? head : regions.ofInside[head];
        }
    }
    return regions;
}

class RegionOrder {
public:
    RegionOrder(const Body& body, const Rows& rows, const Columns& columns)
        : body_(body), rows_(rows), columns_(columns), regions_(findRegions(body, rows, columns)),
          natural_(naturalOrder(body, rows, columns)), position_(positionsIn(natural_)),
          local_(columns.all.size()), beside_(columns.all.size()) {}

    std::vector<int> build() {
        const std::vector<int> owner = regionOfEachColumn();
        const Groups positionsOf(regions_.whole + 1, natural_.size(),
                                 [&](int at) { return owner[natural_[at]]; });
        const Groups segmentsOf(regions_.whole + 1, columns_.segments.size(), [&](int segment) {
            return regions_.of(body_.links[columns_.segments[segment].link]);
        });
        const Groups unitsOf(regions_.whole + 1, regions_.whole,
                             [&](int unit) { return regions_.ofInside[unit]; });
        std::vector<int> members;
        const auto orderRegion = [&](int region, int trunk) {
            members.clear();
            for (const int position : positionsOf[region])
                members.push_back(natural_[position]);
            if (trunk != none) {
                const auto byPosition = [&](int column) { return position_[column]; };
                members.insert(std::ranges::lower_bound(members, position_[trunk], {}, byPosition), trunk);
            }
            if (members.size() > 2)
                reorder(members, segmentsOf[region], unitsOf[region].size() + 1);
        };
        // Outer regions first, so that inner ones end up nearer to a trunk that they share.
        orderRegion(regions_.whole, none);
        for (const int column : members)
            link(column, none);
        for (const int head : rows_.topDown) {
            if (positionsOf[head].empty())
                continue;
            orderRegion(head, columns_.of[head]);
            splice(members, columns_.of[head]);
        }
        std::vector<int> order;
        order.reserve(natural_.size());
        for (int column = first_; column != none; column = beside_[column].right)
            order.push_back(column);
        return order;
    }

private:
    struct Neighbours {
        int left = none;
        int right = none;
    };

    std::vector<int> regionOfEachColumn() const {
        std::vector<int> owner(columns_.all.size(), regions_.whole);
        for (const int unit : std::views::reverse(rows_.topDown))
            owner[columns_.of[unit]] = regions_.ofInside[unit];
        for (int column = 0; column < owner.size(); ++column)
            if (const int link = columns_.all[column].link; link != none)
                owner[column] = regions_.of(body_.links[link]);
        return owner;
    }

    void reorder(std::vector<int>& members, std::span<const int> segments, int unitCount) {
        OrderingProblem problem{.firstIsFixed = members.front() == columns_.back, .unitCount = unitCount};
        problem.strands.reserve(members.size());
        for (const int member : members) {
            const Column& column = columns_.all[member];
            local_[member] = problem.strands.size();
            problem.strands.push_back({column.top, column.bottom, column.net});
        }
        problem.wires.reserve(segments.size());
        for (const int index : segments) {
            const Segment& segment = columns_.segments[index];
            problem.wires.push_back({segment.band,
                                     netOf(body_.links[segment.link]),
                                     {local_[segment.upper.column], segment.upper.offset},
                                     {local_[segment.lower.column], segment.lower.offset}});
        }
        std::vector<int> order = solveOrdering(problem);
        for (int& member : order)
            member = members[member];
        members = std::move(order);
    }

    /// Inserts a column on the left of another, or at the right end.
    void link(int column, int right) {
        int& left = right == none ? last_ : beside_[right].left;
        beside_[column] = {left, right};
        (left == none ? first_ : beside_[left].right) = column;
        left = column;
    }

    void splice(const std::vector<int>& members, int trunk) {
        int right = trunk;
        for (const int column : members) {
            if (column == trunk)
                right = beside_[trunk].right;
            else
                link(column, right);
        }
    }

    const Body& body_;
    const Rows& rows_;
    const Columns& columns_;
    Regions regions_;
    std::vector<int> natural_;
    std::vector<int> position_;
    std::vector<int> local_;
    std::vector<Neighbours> beside_;
    int first_ = none;
    int last_ = none;
};

} // namespace

std::vector<int> orderColumns(const Body& body, const Rows& rows, const Columns& columns) {
    return RegionOrder(body, rows, columns).build();
}

} // namespace lanescope::layout
