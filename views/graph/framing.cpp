#include "views/graph/framing.h"

#include "views/graph/overview.h"

namespace lanescope {
namespace {

constexpr double readableZoom = 0.66;
constexpr double comfortableZoom = 0.85;
constexpr double largestFirstZoom = 1.25;

} // namespace

QPointF anchorOf(const Scene& scene, int block) {
    const QRectF& rect = scene.nodes[scene.nodeOfBlock[block]].rect;
    return {rect.center().x(), rect.top()};
}

double firstZoom(const Comparison& comparison, Sides<Camera> cameras, bool hasBefore) {
    double whole = largestFirstZoom;
    double across = 1;
    for (const Side side : bothSides) {
        if (side == Side::Before && !hasBefore)
            continue;
        const QSizeF size = comparison.scenes[side].size;
        whole = std::min(whole, cameras[side].zoomToFit(size));
        cameras[side].view.rwidth() -= Overview::breadth;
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
    // The overview map covers the pane's right edge unless everything fits.
    const double covered = camera.zoomToFit(scene.size) < camera.zoom ? Overview::breadth : 0;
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
    constexpr double softening = 60 * 60;
    QPointF shift;
    double total = 0;
    for (const SceneNode& node : scene.nodes) {
        const int counterpart = scene.diff[node.block()].counterpart;
        if (counterpart == none)
            continue;
        const QPointF away = node.rect.center() - point;
        const double nearness = 1 / (QPointF::dotProduct(away, away) + softening);
        const double weight = nearness * nearness;
        shift += (other.nodes[other.nodeOfBlock[counterpart]].rect.center() - node.rect.center()) * weight;
        total += weight;
    }
    // QPointF's own division refuses a divisor this small.
    return total > 0 ? point + shift * (1 / total) : point;
}

} // namespace lanescope
