#include "views/graph/framing.h"

#include "views/graph/minimap.h"

namespace lanescope {
namespace {

constexpr double readableZoom = 0.66;
constexpr double comfortableZoom = 0.85;
constexpr double maxFirstZoom = 1.25;
constexpr double softening = 60 * 60;
constexpr double tornApart = 400;
constexpr double chainRoom = 20; ///< For the arrows of an explanation, left of the blocks.

} // namespace

QPointF anchorOf(const Scene& scene, int block) {
    const QRectF& rect = scene.nodes[scene.nodeOfBlock[block]].rect;
    return {rect.center().x(), rect.top()};
}

double firstZoom(const Comparison& comparison, Sides<Camera> cameras, bool hasBefore) {
    double whole = maxFirstZoom;
    double across = 1;
    for (const Side side : bothSides) {
        if (side == Side::Before && !hasBefore)
            continue;
        const QSizeF size = comparison.scenes[side].size;
        whole = std::min(whole, cameras[side].zoomToFit(size));
        cameras[side].view.rwidth() -= Minimap::breadth + 2 * chainRoom;
        across = std::min(across, cameras[side].zoomToFit({size.width(), 0}));
    }
    // Names are worth a wide stretch out of sight; lines of code are no use cut off.
    return whole >= readableZoom
               ? whole
               : std::max(across, comparison.recipe.detail == Detail::Names ? comfortableZoom : readableZoom);
}

Camera firstLook(const Scene& scene, const Camera& camera) {
    if (scene.nodes.empty())
        return camera;
    // The minimap covers the pane's right edge unless everything fits.
    const double covered = camera.zoomToFit(scene.size) < camera.zoom ? Minimap::breadth : 0;
    Camera top =
        Camera{{}, camera.zoom, camera.view - QSizeF(covered, 0)}.atTopOf(scene.size, anchorOf(scene, 0).x());
    const QRectF visible = top.visible();
    const SceneNode* first = nullptr;
    for (const SceneNode& node : scene.nodes)
        if (node.change != Change::Same && (!first || node.rect.top() < first->rect.top()))
            first = &node;
    if (first && !visible.contains(first->rect.topLeft() + QPointF(20, 20)))
        top = top.revealing(first->rect);
    return {top.centre + QPointF(covered / 2 / camera.zoom, 0), camera.zoom, camera.view};
}

Camera holdStill(const Scene& earlier, const Camera& camera, const Scene& later,
                 std::pair<int, int> preferred) {
    if (preferred.first == none || preferred.second == none) {
        const auto laterBlock = later.snapshot.indexById();
        double least = std::numeric_limits<double>::max();
        preferred = {none, none};
        for (int node = 0; node < earlier.nodes.size(); ++node) {
            const double distance = (earlier.nodes[node].rect.center() - camera.centre).manhattanLength();
            if (const auto found = distance < least ? laterBlock.find(earlier.idOf(node)) : laterBlock.end();
                found != laterBlock.end()) {
                least = distance;
                preferred = {earlier.nodes[node].block(), found->second};
            }
        }
    }
    if (preferred.first == none)
        return firstLook(later, camera);
    return {camera.centre + anchorOf(later, preferred.second) - anchorOf(earlier, preferred.first),
            camera.zoom, camera.view};
}

QPointF correspondingPoint(const Scene& scene, const Scene& other, QPointF point) {
    struct Pull {
        QPointF shift;
        double weight;
    };
    std::vector<Pull> pulls;
    for (const SceneNode& node : scene.nodes)
        if (const int counterpart = scene.diff[node.block()].counterpart; counterpart != none) {
            const QPointF away = node.rect.center() - point;
            const double nearness = 1 / (away.x() * away.x() / 4 + away.y() * away.y() + softening);
            pulls.push_back({other.nodes[other.nodeOfBlock[counterpart]].rect.center() - node.rect.center(),
                             nearness * nearness});
        }
    if (pulls.empty())
        return point;
    // Halfway between blocks that a pass has torn apart there is neither, so the nearest one decides.
    const QPointF nearest = std::ranges::max(pulls, {}, &Pull::weight).shift;
    Pull sum{};
    for (const auto& [shift, weight] : pulls)
        if ((shift - nearest).manhattanLength() < tornApart) {
            sum.shift += shift * weight;
            sum.weight += weight;
        }
    // QPointF's own division refuses a divisor this small.
    return point + sum.shift * (1 / sum.weight);
}

} // namespace lanescope
