#include "views/paint/scene_painter.h"

#include "views/paint/marks.h"
#include "views/paint/region_painter.h"
#include "views/scene/sizes.h"

#include <ranges>

namespace lanescope {
namespace {

constexpr double titlesFromZoom = 0.3;
constexpr double codeFromZoom = 0.45;

class ScenePainter {
public:
    ScenePainter(Canvas& canvas, const Scene& scene, const Look& look, const Emphasis& emphasis,
                 const Viewport& viewport)
        : canvas_(canvas), scene_(scene), look_(look), theme_(*look.theme), emphasis_(emphasis),
          viewport_(viewport),
          selected_(emphasis.selectedBlock == none ? none : scene.nodeOfBlock[emphasis.selectedBlock]) {}

    void paint(const Glide& glide) {
        // Frames and edges have no place to glide from; they appear as the blocks arrive.
        const double arrived = 1 - glide.remaining;
        canvas_.push({}, arrived * arrived * arrived);
        for (const SceneFrame& frame : scene_.frames)
            paintFrameOf(frame);
        if (shows(Highlight::Region) && isLegible())
            paintRegions(canvas_, scene_, theme_, viewport_.visible);
        for (const SceneFrame& frame : scene_.frames)
            paintCaptionOf(frame);
        paintRings();
        paintLanePath();
        // They would hide a lane's path.
        if (emphasis_.spotlight && (!emphasis_.wave || emphasis_.wave->lane == none))
            paintPaths(canvas_, scene_, theme_, *emphasis_.spotlight);
        paintGuiltyEdge();
        paintEdges();
        canvas_.pop();

        for (std::size_t index = 0; index < scene_.nodes.size(); ++index) {
            const SceneNode& node = scene_.nodes[index];
            if (glide.remaining == 0) {
                paintNode(node, viewport_.visible);
                continue;
            }
            const QPointF offset = glide.offsets[index].value_or(QPointF()) * glide.remaining;
            if (!node.rect.translated(offset).intersects(viewport_.visible))
                continue;
            canvas_.push(offset, glide.offsets[index] ? 1 : arrived);
            paintNode(node, viewport_.visible.translated(-offset));
            canvas_.pop();
        }
        if (emphasis_.spotlight && glide.remaining == 0 && isLegible())
            paintChain(canvas_, scene_, theme_, *emphasis_.spotlight);
    }

private:
    bool shows(Highlight highlight) const { return look_.highlights.has(highlight); }
    bool isLegible() const { return viewport_.zoom >= titlesFromZoom; }

    std::optional<Highlight> kindOf(const SceneFrame& frame) const {
        return frameKindOf(scene_.snapshot.cycles[frame.cycle], look_.highlights);
    }

    void paintFrameOf(const SceneFrame& frame) {
        if (const auto kind = kindOf(frame); kind && frame.rect.intersects(viewport_.visible))
            paintFrame(canvas_, theme_, frame.rect, *kind, scene_.snapshot.cycles[frame.cycle].depth);
    }

    void paintCaptionOf(const SceneFrame& frame) {
        const auto kind = kindOf(frame);
        if (!kind || !isLegible() || !frame.label.intersects(viewport_.visible))
            return;
        QPointF at = frame.label.topLeft() + QPointF(2, sizes::captionHeight / 2);
        for (const std::string& line : captionOf(scene_.snapshot.cycles[frame.cycle], look_.highlights)) {
            canvas_.text(
                at, line,
                {sizes::captionText, *kind == Highlight::Cycle ? theme_.muted : theme_.of(*kind), true});
            at.ry() += sizes::captionHeight;
        }
    }

    void paintLanePath() {
        const WaveOverlay* wave = emphasis_.wave.get();
        if (!wave || wave->lane == none)
            return;
        for (const SceneEdge& edge : scene_.edges)
            if (edge.bounds.intersects(viewport_.visible) &&
                (wave->lanesOf(scene_, edge) & laneBit(wave->lane)) != 0)
                canvas_.route(edge.points, {lanePathColor(theme_), std::max(8.0, 3 / viewport_.zoom)});
    }

    void paintGuiltyEdge() {
        const FindingMarks& marks = emphasis_.finding;
        if (marks.from == none)
            return;
        for (const SceneEdge& edge :
             std::ranges::equal_range(scene_.edges, scene_.nodeOfBlock[marks.from], {}, &SceneEdge::from))
            if (edge.to == scene_.nodeOfBlock[marks.to])
                canvas_.route(edge.points,
                              {wash(theme_.canvas, theme_.removed, 0.6), std::max(8.0, 3 / viewport_.zoom)});
    }

    bool isUntaken(const SceneEdge& edge) const {
        return emphasis_.wave && emphasis_.wave->lanesOf(scene_, edge) == 0;
    }

    /// Edges share lanes, so those that say more are painted later.
    void paintEdges() {
        enum Layer : std::uint8_t { Untaken, Plain, Own, Lit };
        std::array<std::vector<const SceneEdge*>, 4> layers;
        // Under a wave, the colours of added and removed edges would drown its own.
        const auto isOwn = [&](const SceneEdge& edge) {
            return edge.isOwn && shows(Highlight::Change) && !emphasis_.wave;
        };
        const auto layerOf = [&](const SceneEdge& edge) {
            if (isUntaken(edge))
                return Untaken;
            if (edge.from == selected_ || edge.to == selected_)
                return Lit;
            return isOwn(edge) ? Own : Plain;
        };
        for (const SceneEdge& edge : scene_.edges)
            if (edge.bounds.intersects(viewport_.visible))
                layers[layerOf(edge)].push_back(&edge);
        const std::array colors{untakenColor(theme_), theme_.edge,
                                scene_.side == Side::Before ? theme_.removed : theme_.added, theme_.accent};
        for (const Layer layer : {Untaken, Plain, Own, Lit})
            for (const SceneEdge* edge : layers[layer]) {
                const double width = layer == Lit ? 1.5 : 1.2;
                const Stroke stroke{colors[layer], isOwn(*edge) ? 2.1 : width,
                                    edge->back && shows(Highlight::BackEdge)};
                if (isLegible())
                    paintArrow(canvas_, theme_, edge->points, stroke);
                else
                    canvas_.route(edge->points, stroke);
            }
        if (!shows(Highlight::EdgeKind) || viewport_.zoom < codeFromZoom)
            return;
        for (const auto& layer : layers)
            for (const SceneEdge* edge : layer) {
                const bool diverges =
                    shows(Highlight::DivergentBranch) &&
                    scene_.snapshot.blocks[scene_.nodes[edge->from].block()].divergentBranch;

                if (const QPointF at = edge->points.front() + QPointF(0, 8);
                    viewport_.visible.adjusted(-8, -8, 8, 8).contains(at))
                    paintEdgeKind(canvas_, theme_, at, edge->kind, diverges ? theme_.divergent : theme_.edge);
            }
    }

    void ring(int block, const QColor& color, bool dashed = false) {
        // A ring keeps its size on screen when zoomed out, so that it can still be found.
        const double scale = std::max(1.0, 0.7 / viewport_.zoom);
        const double reach = 4.5 * scale;
        const QRectF rect =
            scene_.nodes[scene_.nodeOfBlock[block]].rect.adjusted(-reach, -reach, reach, reach);
        if (rect.intersects(viewport_.visible))
            canvas_.box(rect, 8, wash(theme_.canvas, color, 0.28), {color, 2 * scale, dashed});
    }

    void paintRings() {
        if (scene_.ordering && shows(Highlight::Moved))
            for (const MovedBlock& move : scene_.ordering->moves)
                if (move.shift != Shift::Reordered)
                    ring(move.block[scene_.side], theme_.of(Highlight::Moved));
        if (emphasis_.spotlight)
            for (const int block : emphasis_.spotlight->blocks)
                ring(block, theme_.guard);
        if (const int block = emphasis_.finding.instruction.block; block != none)
            ring(block, theme_.removed);
        for (const int block : emphasis_.matchingBlocks)
            ring(block, theme_.match);
        if (emphasis_.wave && emphasis_.wave->currentBlock != none)
            ring(emphasis_.wave->currentBlock, theme_.text);
        if (selected_ == none)
            return;
        const Block& block = scene_.snapshot.blocks[emphasis_.selectedBlock];
        if (shows(Highlight::DivergentExit))
            for (const int exit : block.divergentExits)
                ring(exit, theme_.divergent, true);
        ring(emphasis_.selectedBlock, theme_.accent);
        if (shows(Highlight::Join))
            for (const int join : block.joins)
                ring(join, theme_.join, true);
    }

    void paintNode(const SceneNode& node, const QRectF& visible) {
        if (!node.rect.adjusted(-8, -8, 8, 8).intersects(visible))
            return;
        const HeatOverlay* heat = emphasis_.heat.get();
        if (!isLegible())
            return canvas_.box(
                node.rect, 0,
                heat ? heatColor(theme_, tint(theme_.canvas, theme_.outline, 0.4), 2 * heat->shareOf(node))
                     : summaryColor(node, look_));
        if (node.group.isFolded()) // a stack of cards
            for (const double shift : {5.0, 2.5})
                paintBlockShape(canvas_, theme_, node.rect.translated(shift, -shift), std::nullopt);
        const auto role = highlightOf(node.role);
        paintBlockShape(canvas_, theme_, node.rect, role && shows(*role) ? role : std::nullopt);
        if (heat)
            paintHeat(canvas_, theme_, node, *heat);
        paintTitle(node, visible);
        paintRows(node, visible);
        if (heat)
            paintHeatFigures(canvas_, theme_, node, *heat);
        if (emphasis_.wave)
            paintStrip(canvas_, theme_, node, *emphasis_.wave);
        if (node.change != Change::Same && shows(Highlight::Change))
            paintChangeMark(canvas_, theme_, node.rect.topLeft() + QPointF(1, 1), node.change);
        if (const bool isMoved = node.shift != Shift::None && shows(Highlight::Moved);
            node.turn > 0 && (isMoved || shows(Highlight::Order)))
            paintTurn(canvas_, theme_, node.rect.topRight() + QPointF(6, -2), node.turn, isMoved);
    }

    void paintTitle(const SceneNode& node, const QRectF& visible) {
        // A large switch is wider than the screen, and its title stays in view.
        QRectF rect = node.rect;
        if (rect.width() > visible.width())
            rect.setLeft(std::clamp(visible.left(), rect.left(), rect.right() - visible.width()));
        const double y = node.rect.top() + sizes::titleHeight / 2;
        const double titleWidth = sizes::textWidth(node.title, sizes::titleText);
        const bool isAlone = node.badges.empty() && node.subtitle.empty() && node.rows.empty();
        const double x = isAlone && node.rect.width() <= visible.width() ? rect.center().x() - titleWidth / 2
                                                                         : rect.left() + sizes::padding;
        canvas_.text({x, y}, node.title, {sizes::titleText, theme_.text, true});
        if (!node.subtitle.empty())
            canvas_.text({x + titleWidth + sizes::padding / 2, y}, node.subtitle,
                         {sizes::codeText, theme_.muted});
        double right = node.rect.right() - sizes::padding;
        for (const Badge& badge : node.badges | std::views::reverse)
            if (shows(badge.highlight)) {
                paintBadge(canvas_, theme_, {right - badge.width(), y}, badge);
                right -= badge.width() + sizes::badgeGap;
            }
    }

    void paintRowMark(const QRectF& rect, InstructionRef at) {
        if (const auto& wave = emphasis_.wave;
            wave && at == InstructionRef{wave->currentBlock, wave->currentInstruction})
            canvas_.box(rect, 0, wash(theme_.block, theme_.accent, 0.35));
        else if (at == emphasis_.finding.instruction)
            canvas_.box(rect, 0, wash(theme_.block, theme_.removed, 0.3), {theme_.removed, 1.2});
        else if (emphasis_.spotlight && std::ranges::contains(emphasis_.spotlight->instructions, at))
            canvas_.box(rect, 0, wash(theme_.block, theme_.guard, 0.35));
    }

    void paintRows(const SceneNode& node, const QRectF& visible) {
        if (node.rows.empty() || viewport_.zoom < codeFromZoom)
            return;
        const double top = node.rect.top() + sizes::titleHeight;
        if (node.group.isFolded())
            return canvas_.text({node.rect.left() + sizes::padding, top + sizes::rowHeight / 2 - 2},
                                node.rows.front().note, {sizes::codeText, theme_.muted});
        canvas_.box({node.rect.left() + 1, top - 2, node.rect.width() - 2, 0.8}, 0,
                    tint(theme_.block, theme_.outline, 0.45));
        const Block& block = scene_.snapshot.blocks[node.block()];
        const std::vector<int>& own = scene_.diff[node.block()].ownInstructions;
        const auto rowAt = [&](double y) {
            return std::clamp<double>((y - top) / sizes::rowHeight, 0, std::ssize(node.rows));
        };
        for (auto index = static_cast<int>(rowAt(visible.top())); index < rowAt(visible.bottom()); ++index) {
            const SceneRow& row = node.rows[index];
            const QRectF rect(node.rect.left() + 1, top + index * sizes::rowHeight, node.rect.width() - 2,
                              sizes::rowHeight);
            if (row.instruction == none) {
                canvas_.text({rect.left() + sizes::gutter, rect.center().y()}, row.note,
                             {sizes::codeText, theme_.muted});
                continue;
            }
            paintRowMark(rect, {node.block(), row.instruction});
            CodeLine line{scene_.snapshot.text(block.instructions[row.instruction]),
                          &block.instructions[row.instruction]};
            if (shows(Highlight::Change) && node.change == Change::Changed &&
                std::ranges::binary_search(own, row.instruction))
                line.change = scene_.side == Side::Before ? Change::Removed : Change::Added;
            paintCodeLine(canvas_, look_, scene_.syntax, rect, line, sizes::codeText, node.columns);
            if (!row.note.empty())
                canvas_.text({rect.right() - sizes::padding / 2 - sizes::textWidth(row.note, sizes::codeText),
                              rect.center().y()},
                             row.note, {sizes::codeText, theme_.faint});
        }
    }

    Canvas& canvas_;
    const Scene& scene_;
    const Look& look_;
    const Theme& theme_;
    const Emphasis& emphasis_;
    const Viewport& viewport_;
    int selected_;
};

} // namespace

void paintScene(Canvas& canvas, const Scene& scene, const Look& look, const Emphasis& emphasis,
                const Viewport& viewport, const Glide& glide) {
    ScenePainter(canvas, scene, look, emphasis, viewport).paint(glide);
}

QColor summaryColor(const SceneNode& node, const Look& look) {
    const Theme& theme = *look.theme;
    if (const auto role = highlightOf(node.role); role && look.highlights.has(*role))
        return theme.of(*role);
    if ((node.change == Change::Added || node.change == Change::Removed) &&
        look.highlights.has(Highlight::Change))
        return theme.of(node.change);
    if (look.highlights.has(Highlight::DivergentBranch) &&
        std::ranges::count(node.badges, Highlight::DivergentBranch, &Badge::highlight))
        return theme.divergent;
    return node.change == Change::Changed && look.highlights.has(Highlight::Change)
               ? theme.muted
               : tint(theme.canvas, theme.outline, 0.6);
}

} // namespace lanescope
