// The shapes that stand for facts. Graphs, listings and the legend all draw them with these functions.
#pragma once

#include "views/paint/canvas.h"
#include "views/paint/theme.h"

namespace lanescope {

/// From the middle of its left side.
void paintBadge(Canvas& canvas, const Theme& theme, QPointF at, const Badge& badge);
/// The body of a block; `role` is one of the highlights of a made block, or nothing.
void paintBlockShape(Canvas& canvas, const Theme& theme, const QRectF& rect, std::optional<Highlight> role);
void paintChangeMark(Canvas& canvas, const Theme& theme, QPointF centre, Change change);
/// A block's number in the order of visits, from the middle of its right side.
void paintTurn(Canvas& canvas, const Theme& theme, QPointF at, int turn, bool isMoved);
/// `kind` is `Cycle`, `DivergentExit` or `AssumedDivergent`. Deeper frames are darker.
void paintFrame(Canvas& canvas, const Theme& theme, const QRectF& rect, Highlight kind, int depth);
/// A route that ends in an arrowhead.
void paintArrow(Canvas& canvas, const Theme& theme, QPolygonF points, const Stroke& stroke);
void paintEdgeKind(Canvas& canvas, const Theme& theme, QPointF centre, EdgeKind kind, const QColor& color);

constexpr QSizeF swatchSize(40, 16);
/// A highlight's sample for the legend, from the middle of its left side.
void paintSwatch(Canvas& canvas, const Theme& theme, QPointF at, Highlight highlight);

} // namespace lanescope
