#include "views/paint/marks.h"

#include "core/model/wording.h"
#include "views/scene/sizes.h"

namespace lanescope {
namespace {

QPolygonF around(QPointF centre, std::initializer_list<QPointF> corners) {
    return QPolygonF(QList<QPointF>(corners)).translated(centre);
}

void centredText(Canvas& canvas, QPointF centre, std::string_view text, const TextStyle& style) {
    canvas.text(centre - QPointF(sizes::textWidth(text, style.size) / 2, 0), text, style);
}

/// A rectangle with its top and bottom corners cut by these amounts.
QPolygonF chamfered(const QRectF& r, double top, double bottom) {
    return QList<QPointF>{{r.left() + top, r.top()},        {r.right() - top, r.top()},
                          {r.right(), r.top() + top},       {r.right(), r.bottom() - bottom},
                          {r.right() - bottom, r.bottom()}, {r.left() + bottom, r.bottom()},
                          {r.left(), r.bottom() - bottom},  {r.left(), r.top() + top}};
}

} // namespace

void paintBadge(Canvas& canvas, const Theme& theme, QPointF at, const Badge& badge) {
    const QColor ink = theme.of(badge.highlight);
    const QPointF c = at + QPointF(badge.width() / 2, 0);
    switch (badge.highlight) {
    case Highlight::DivergentBranch:
        return canvas.polygon(around(c, {{0, -6.5}, {6.5, 0}, {0, 6.5}, {-6.5, 0}}), ink);
    case Highlight::Join:
        return canvas.polygon(around(c, {{-6, -5}, {6, 5}, {6, -5}, {-6, 5}}), ink, {ink, 0.8});
    case Highlight::DivergentValue: return canvas.disc(c, 2.5, ink);
    case Highlight::Irreducible:
        return canvas.polygon(around(c, {{-2, -6}, {2, -6}, {2, -1}, {6, -1}, {0, 6}, {-6, -1}, {-2, -1}}),
                              ink);
    case Highlight::Temporal: // a clock
        canvas.disc(c, 5.7, theme.block, {ink, 1.4});
        return canvas.polygon(
            around(c, {{-0.7, -3.8}, {0.7, -3.8}, {0.7, -0.5}, {3.2, -0.5}, {3.2, 0.9}, {-0.7, 0.9}}), ink);
    case Highlight::Convergent: // lanes side by side, tied together
        for (const double x : {-5.0, -1.0, 3.0})
            canvas.box({c.x() + x, c.y() - 6, 2, 12}, 0, ink);
        return canvas.box({c.x() - 6.5, c.y() - 1.2, 13, 2.4}, 1.2, ink);
    case Highlight::Disagreement:
        canvas.polygon(around(c, {{0, -6.5}, {7, 6}, {-7, 6}}), ink, {ink, 1});
        return centredText(canvas, c + QPointF(0, 1.3), "!", {sizes::badgeText, theme.block, true});
    default: break;
    }
    const bool isSolid = badge.highlight != Highlight::AmdgpuUniform;
    canvas.box({at.x(), at.y() - 7, badge.width(), 14}, 3.5, isSolid ? ink : tint(theme.block, ink, 0.16));
    centredText(canvas, c, badge.text(), {sizes::badgeText, isSolid ? theme.block : ink, true});
}

void paintBlockShape(Canvas& canvas, const Theme& theme, const QRectF& rect, std::optional<Highlight> role) {
    if (!role)
        return canvas.box(rect, 4, theme.block, {theme.outline, 1.1});
    const Stroke stroke{theme.of(*role), 1.3};
    const QColor fill = wash(theme.block, stroke.color, rect.height() > 2 * sizes::titleHeight ? 0.08 : 0.15);
    const double cut = std::min(8.0, rect.height() / 3);
    switch (*role) {
    case Highlight::IrreducibleGuard: return canvas.polygon(chamfered(rect, cut, 0), fill, stroke);
    case Highlight::LoopExitGuard: return canvas.polygon(chamfered(rect, 0, cut), fill, stroke);
    case Highlight::UnifiedExit:
        canvas.box(rect, 4, fill, stroke);
        return canvas.box(rect.adjusted(2.5, 2.5, -2.5, -2.5), 2, {}, {stroke.color, 0.8});
    default: return canvas.box(rect, std::min(sizes::titleHeight, rect.height()) / 2, fill, stroke);
    }
}

void paintChangeMark(Canvas& canvas, const Theme& theme, QPointF centre, Change change) {
    canvas.disc(centre, 6.2, theme.of(change), {theme.canvas, 1.2});
    if (change == Change::Changed)
        return centredText(canvas, centre - QPointF(0, 0.4), "~", {sizes::codeText, theme.canvas, true});
    canvas.box({centre.x() - 3.2, centre.y() - 0.8, 6.4, 1.6}, 0, theme.canvas);
    if (change == Change::Added)
        canvas.box({centre.x() - 0.8, centre.y() - 3.2, 1.6, 6.4}, 0, theme.canvas);
}

void paintTurn(Canvas& canvas, const Theme& theme, QPointF at, int turn, bool isMoved) {
    const std::string text = std::to_string(turn);
    const double width = std::max(14.0, sizes::textWidth(text, sizes::badgeText) + 8);
    const QColor ink = theme.of(isMoved ? Highlight::Moved : Highlight::Order);
    canvas.box({at.x() - width, at.y() - 7, width, 14}, 7, isMoved ? ink : theme.block, {ink, 1});
    centredText(canvas, at - QPointF(width / 2, 0), text,
                {sizes::badgeText, isMoved ? theme.block : ink, true});
}

void paintFrame(Canvas& canvas, const Theme& theme, const QRectF& rect, Highlight kind, int depth) {
    const QColor ink = theme.of(kind);
    const Stroke stroke = kind == Highlight::Cycle ? Stroke{tint(theme.canvas, ink, 0.5), 1}
                                                   : Stroke{tint(theme.canvas, ink, 0.8), 1.6,
                                                            kind == Highlight::AssumedDivergent};
    canvas.box(rect, std::min(9.0, rect.height() / 4),
               wash(theme.canvas, ink, 0.025 + 0.03 * std::min(depth, 4)), stroke);
}

void paintArrow(Canvas& canvas, const Theme& theme, QPolygonF points, const Stroke& stroke) {
    const QPointF tip = points.back();
    const QPointF last = tip - points[points.size() - 2];
    const QPointF along = last / std::max(last.manhattanLength(), 1e-6);
    const QPointF across(-along.y(), along.x());
    const double length = 6 + stroke.width;
    points.back() -= along * std::min(length - 1, last.manhattanLength());
    canvas.route(points, stroke);
    const QPolygonF head(QList<QPointF>{tip, tip - along * length + across * (length / 2),
                                        tip - along * length - across * (length / 2)});
    canvas.polygon(head, stroke.dashed ? theme.canvas : stroke.color,
                   stroke.dashed ? Stroke{stroke.color, 1.2} : Stroke());
}

void paintEdgeKind(Canvas& canvas, const Theme& theme, QPointF centre, EdgeKind kind, const QColor& color) {
    if (kind == EdgeKind::Always || kind == EdgeKind::Case)
        return;
    const bool isTrue = kind == EdgeKind::True;
    canvas.disc(centre, 5.6, isTrue ? color : theme.block, {color, 1});
    centredText(canvas, centre, letterOf(kind), {8.5, isTrue ? theme.block : color, true});
}

void paintSwatch(Canvas& canvas, const Theme& theme, QPointF at, Highlight highlight) {
    const QPointF centre = at + QPointF(swatchSize.width() / 2, 0);
    const QRectF rect(centre.x() - 15, centre.y() - 7, 30, 14);
    using enum Highlight;
    switch (highlight) {
    case Cycle:
    case DivergentExit:
    case AssumedDivergent: return paintFrame(canvas, theme, rect, highlight, 2);
    case Flow:
    case IrreducibleGuard:
    case LoopExitGuard:
    case UnifiedExit: return paintBlockShape(canvas, theme, rect, highlight);
    case Region:
        canvas.box(rect, 5, tint(theme.canvas, theme.uniform, 0.08),
                   {tint(theme.canvas, theme.uniform, 0.7)});
        return paintBlockShape(canvas, theme, rect.adjusted(5, 3.5, -5, -3.5), std::nullopt);
    case Change:
        paintChangeMark(canvas, theme, centre - QPointF(13, 0), lanescope::Change::Added);
        paintChangeMark(canvas, theme, centre, lanescope::Change::Removed);
        return paintChangeMark(canvas, theme, centre + QPointF(13, 0), lanescope::Change::Changed);
    case EdgeKind:
        paintEdgeKind(canvas, theme, centre - QPointF(8, 0), lanescope::EdgeKind::True, theme.edge);
        return paintEdgeKind(canvas, theme, centre + QPointF(8, 0), lanescope::EdgeKind::False, theme.edge);
    case Order:
    case Moved:
        return paintTurn(canvas, theme, centre + QPointF(highlight == Moved ? 10 : 7, 0), 3,
                         highlight == Moved);
    case BackEdge:
        return paintArrow(canvas, theme, around(centre, {{-15, 0}, {15, 0}}), {theme.edge, 1.3, true});
    case DivergentValue:
        centredText(canvas, centre, "%x", {sizes::codeText, theme.divergent});
        return canvas.box({centre.x() - 6.6, centre.y() + 6, 13.2, 1}, 0, theme.divergent);
    default: break;
    }
    const Badge badge{highlight, highlight == MaskOp ? lanescope::MaskOp::If : lanescope::MaskOp::None};
    paintBadge(canvas, theme, centre - QPointF(badge.width() / 2, 0), badge);
}

} // namespace lanescope
