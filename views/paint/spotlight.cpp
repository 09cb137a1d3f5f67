#include "views/paint/spotlight.h"

#include "views/paint/marks.h"
#include "views/scene/sizes.h"

namespace lanescope {
namespace {

constexpr std::size_t maxLinks = 40;

/// On the left side of its row, or of its block's title where the row is not shown.
QPointF placeOf(const Scene& scene, InstructionRef at) {
    const SceneNode& node = scene.nodes[scene.nodeOfBlock[at.block]];
    const auto row = std::ranges::find(node.rows, at.instruction, &SceneRow::instruction);
    const bool isShown = !node.group.isFolded() && row != node.rows.end();
    return node.rect.topLeft() +
           QPointF(0, isShown ? sizes::titleHeight +
                                    (static_cast<double>(row - node.rows.begin()) + 0.5) * sizes::rowHeight
                              : sizes::titleHeight / 2 + 3);
}

} // namespace

void paintPaths(Canvas& canvas, const Scene& scene, const Theme& theme, const Spotlight& spotlight) {
    for (std::size_t index = 0; index < spotlight.paths.size(); ++index) {
        const std::vector<int>& path = spotlight.paths[index];
        for (std::size_t step = 1; step < path.size(); ++step)
            for (const SceneEdge& edge : std::ranges::equal_range(
                     scene.edges, scene.nodeOfBlock[path[step - 1]], {}, &SceneEdge::from))
                if (edge.to == scene.nodeOfBlock[path[step]])
                    canvas.route(edge.points,
                                 {wash(theme.canvas, index % 2 == 0 ? theme.join : theme.uniform, 0.42),
                                  index % 2 == 0 ? 11.0 : 7.0});
    }
}

void paintChain(Canvas& canvas, const Scene& scene, const Theme& theme, const Spotlight& spotlight) {
    struct Stop {
        QPointF at;
        std::size_t first;
        std::size_t last;
    };
    std::vector<Stop> stops;
    for (std::size_t link = 0; link < std::min(spotlight.chain.size(), maxLinks); ++link) {
        if (spotlight.chain[link].block == none)
            continue;
        const QPointF at = placeOf(scene, spotlight.chain[link]);
        (stops.empty() || stops.back().at != at ? stops.emplace_back(Stop{at, link + 1}) : stops.back())
            .last = link + 1;
    }
    const auto labelOf = [](const Stop& stop) {
        return std::to_string(stop.first) + (stop.last == stop.first ? "" : "-" + std::to_string(stop.last));
    };
    const auto rectOf = [&](const Stop& stop) {
        const double width = std::max(13.0, sizes::textWidth(labelOf(stop), sizes::badgeText) + 6);
        return QRectF(stop.at.x() - width + 3, stop.at.y() - 6.5, width, 13);
    };
    for (std::size_t index = 1; index < stops.size(); ++index) {
        const QRectF cause = rectOf(stops[index]);
        const QRectF effect = rectOf(stops[index - 1]);
        const double side = std::min(cause.left(), effect.left()) - 13 - 5.0 * static_cast<double>(index % 2);
        if (std::abs(cause.top() - effect.top()) > 1.5 * sizes::rowHeight || cause.left() != effect.left())
            paintArrow(canvas, theme,
                       QList<QPointF>{{cause.left(), cause.center().y() + 2},
                                      {side, cause.center().y() + 2},
                                      {side, effect.center().y() - 2},
                                      {effect.left(), effect.center().y() - 2}},
                       {theme.divergent, 1.4});
    }
    for (const Stop& stop : stops) {
        const QRectF rect = rectOf(stop);
        canvas.box(rect, 3, theme.divergent, {theme.canvas, 1});
        canvas.text(
            {rect.center().x() - sizes::textWidth(labelOf(stop), sizes::badgeText) / 2, rect.center().y()},
            labelOf(stop), {sizes::badgeText, theme.block, true});
    }
}

} // namespace lanescope
