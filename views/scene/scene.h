// One side of a picture, sized and placed but not yet coloured. It does not depend on the palette or on
// which highlights are on, so switching those moves nothing.
#pragma once

#include "core/client/diff/alignment.h"
#include "core/client/diff/ordering.h"
#include "core/client/layout/layout.h"
#include "views/scene/detail.h"
#include "views/scene/folding.h"
#include "views/scene/highlight.h"
#include "views/scene/syntax.h"

#include <QPolygonF>
#include <QRectF>

namespace lanescope {

/// A line in a block's body: an instruction, or words that stand for what is left out.
struct SceneRow {
    int instruction = none;
    std::string note; ///< Beside an instruction, for the right margin: its source line and live registers.
};

struct SceneNode {
    Group group;
    QRectF rect;
    std::string title;
    std::string subtitle; ///< A machine block's IR name, and the source line.
    std::vector<Badge> badges;
    std::vector<SceneRow> rows;
    int columns = 0; ///< Longer rows are cut off.
    int marginColumns = 0;
    Role role = Role::Original;
    Change change = Change::Same;
    int turn = 0; ///< In the order of a wave's visits, from 1; 0 where that is not shown.
    Shift shift = Shift::None;

    int block() const { return group.blocks.front(); }
};

struct SceneEdge {
    int from = none;
    int to = none;
    QPolygonF points;
    QRectF bounds;
    EdgeKind kind = EdgeKind::Always;
    bool back = false;
    bool isOwn = false; ///< The other side lacks it.
};

struct SceneFrame {
    int cycle = none;
    QRectF rect;
    QRectF label;
};

struct Scene {
    /// The snapshots and the diff outlive the scene. The side after is also given the snapshot before.
    Scene(const Snapshot& shown, const std::vector<BlockDiff>& changes, Side whichSide, Detail detail,
          const Folding& folding, const Ordering* order = nullptr, const Snapshot* before = nullptr);

    const Snapshot& snapshot;
    const std::vector<BlockDiff>& diff;
    Side side;
    const Ordering* ordering; ///< Null unless the two sides are of a comparison.
    const Snapshot* earlier;
    Syntax syntax;
    std::vector<std::vector<int>> joinedBranches;

    QSizeF size;
    std::vector<SceneNode> nodes;
    std::vector<SceneEdge> edges;   ///< By source node.
    std::vector<SceneFrame> frames; ///< Parents before their children.
    std::vector<int> nodeOfBlock;
    Highlights present; ///< Those with anything to show here.

    /// The node, or else `none`.
    int nodeAt(QPointF point) const;
    /// Of the node's block, if that point is on an instruction; else `none`.
    int instructionAt(int node, QPointF point) const;
    /// The innermost frame, or else `none`.
    int frameAt(QPointF point) const;
    BlockId idOf(int node) const { return snapshot.blocks[nodes[node].block()].id; }
};

/// What the layout is given to place the scene.
layout::Graph graphOf(const Scene& scene);

/// The strongest of a cycle's highlights that is switched on, which decides how its frame looks.
std::optional<Highlight> frameKindOf(const Cycle& cycle, Highlights highlights);
/// A cycle's caption, line by line, with only the facts that are switched on.
std::vector<std::string> captionOf(const Cycle& cycle, Highlights highlights);

} // namespace lanescope
