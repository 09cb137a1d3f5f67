// Cuts a body into columns, the things that are drawn straight down, and the segments between them.
#pragma once

#include "core/client/layout/rows.h"

namespace lanescope::layout {

/// A chain of units, each leading to the next, or a lane that carries a link past some rows.
struct Column {
    int top = 0; ///< Its first and last row. A lane that was merged away whole has `bottom < top`.
    int bottom = 0;
    int link = none;      ///< The link that a lane was made for.
    int net = none;       ///< A lane's target node, or `backChannel`. Lanes of one net may merge.
    int arrival = none;   ///< The segment that leads into a lane.
    int departure = none; ///< The segment that leads out of it.

    bool isLane() const { return net != none; }
};

struct End {
    int column = none;
    int unit = none; ///< None in a lane, or where a chain skips rows.
    double offset = 0;
};

/// The part of a link in one channel. Channel `c` lies between the rows `c` and `c + 1`.
struct Segment {
    int channel = none; ///< None once the segment's lane has been merged away.
    int link = none;
    End upper;
    End lower;
};

struct Columns {
    std::vector<Column> all;
    std::vector<Segment> segments;
    std::vector<int> of; ///< For each unit.
    int main = none;     ///< The chain of the start unit: the main path.
    int back = none;     ///< The lane of the back edges, left of everything.
    int wall = none;     ///< The wall, if any: a chain of one unit that takes up its width in every row.
    int entry = none;    ///< The lane from outside to the header.
    int comeback = none; ///< The segment in which the upper end of the back channel joins that lane.
};

inline int netOf(const Link& link) {
    return link.to == backChannel ? backChannel : link.target;
}

Columns buildColumns(const Body& body, const Rows& rows);

} // namespace lanescope::layout
