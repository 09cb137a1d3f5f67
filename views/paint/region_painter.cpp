#include "views/paint/region_painter.h"

#include <set>

namespace lanescope {
namespace {

/// Regions nest hundreds deep; the frames of all but the innermost few coincide.
constexpr int levelsApart = 3;
constexpr double frameStep = 3.5;

struct Extent {
    QRectF bounds;
    int height = 1;
    int last = none; ///< Regions are listed depth first, so those inside this one end here.
};

} // namespace

void paintRegions(Canvas& canvas, const Scene& scene, const Theme& theme, const QRectF& visible) {
    const std::vector<Region>& regions = scene.snapshot.regions;
    const auto regionOf = [&](const SceneNode& node) { return scene.snapshot.blocks[node.block()].region; };
    std::vector<Extent> extents(regions.size());
    std::set<int> shown;
    for (const SceneNode& node : scene.nodes) {
        int region = regionOf(node);
        if (region != none)
            extents[region].bounds |= node.rect;
        if (node.rect.adjusted(-64, -64, 64, 64).intersects(visible))
            while (region != none && shown.insert(region).second)
                region = regions[region].parent;
    }
    for (int region = static_cast<int>(regions.size()) - 1; region >= 0; --region) {
        Extent& inner = extents[region];
        inner.last = std::max(inner.last, region);
        if (const int parent = regions[region].parent; parent != none)
            extents[parent] = {extents[parent].bounds | inner.bounds,
                               std::min(levelsApart, std::max(extents[parent].height, inner.height + 1)),
                               std::max(extents[parent].last, inner.last)};
    }

    QColor fill = theme.uniform;
    fill.setAlphaF(0.05F);
    for (const int region : shown) {
        const Extent& extent = extents[region];
        const auto isInside = [&](const SceneNode& node) {
            return regionOf(node) >= region && regionOf(node) <= extent.last;
        };
        const auto frame = [&](const QRectF& rect) {
            const double reach = 2 + frameStep * extent.height;
            if (const QRectF grown = rect.adjusted(-reach, -reach, reach, reach); grown.intersects(visible))
                canvas.box(grown, reach + 3, extent.height < levelsApart ? fill : QColor(),
                           {tint(theme.canvas, theme.uniform, 0.7), 1});
        };
        if (std::ranges::none_of(scene.nodes, [&](const SceneNode& node) {
                return !isInside(node) && node.rect.intersects(extent.bounds);
            }))
            frame(extent.bounds);
        else
            for (const SceneNode& node : scene.nodes)
                if (regionOf(node) == region)
                    frame(node.rect);
    }
}

} // namespace lanescope
