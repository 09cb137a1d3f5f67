// Cuts a body into columns, the things that are drawn straight down, and the segments between them.
#pragma once

#include "core/client/layout/rows.h"

namespace lanescope::layout {

/// A chain of units, each leading to the next, or a rail that carries a link past some rows.
struct Column {
    int top = 0; ///< Its first and last row. A rail that was merged away whole has `bottom < top`.
    int bottom = 0;
    int link = none;      ///< The link that a rail was made for.
    int net = none;       ///< A rail's target node, or `backRail`. Rails of one net may merge.
    int arrival = none;   ///< The segment that leads into a rail.
    int departure = none; ///< The segment that leads out of it.

    bool isRail() const { return net != none; }
};

struct End {
    int column = none;
    int unit = none; ///< None in a rail, or where a chain skips rows.
    double offset = 0;
};

/// The part of a link in one band. Band `c` lies between the rows `c` and `c + 1`.
struct Segment {
    int band = none; ///< None once the segment's rail has been merged away.
    int link = none;
    End upper;
    End lower;
};

struct Columns {
    std::vector<Column> all;
    std::vector<Segment> segments;
    std::vector<int> of; ///< For each unit.
    int main = none;     ///< The chain of the start unit: the main path.
    int back = none;     ///< The rail of the back edges, left of everything.
    int wall = none;     ///< The wall, if any: a chain of one unit that takes up its width in every row.
    int entry = none;    ///< The rail from outside to the header.
    int comeback = none; ///< The segment in which the upper end of the back rail joins that rail.
};

inline int netOf(const Link& link) {
    return link.to == backRail ? backRail : link.target;
}

Columns buildColumns(const Body& body, const Rows& rows);

} // namespace lanescope::layout
