#include "views/export/formats.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace lanescope {
namespace {

QJsonObject toJson(const QRectF& rect) {
    return {{"x", rect.x()}, {"y", rect.y()}, {"width", rect.width()}, {"height", rect.height()}};
}

QJsonObject toJson(const Scene& scene, const Caption& caption) {
    const auto nameOf = [&](int block) { return QString::fromStdString(scene.snapshot.blocks[block].name); };
    QJsonArray blocks;
    for (const SceneNode& node : scene.nodes) {
        QJsonObject block = toJson(node.rect);
        block["name"] = nameOf(node.block());
        block["change"] = std::array{"same", "added", "removed", "changed"}[static_cast<int>(node.change)];
        blocks.append(block);
    }
    QJsonArray edges;
    for (const SceneEdge& edge : scene.edges) {
        QJsonArray points;
        for (const QPointF& point : edge.points)
            points.append(QJsonArray{point.x(), point.y()});
        edges.append(QJsonObject{{"from", nameOf(scene.nodes[edge.from].block())},
                                 {"to", nameOf(scene.nodes[edge.to].block())},
                                 {"back", edge.back},
                                 {"points", points}});
    }
    QJsonArray cycles;
    for (const SceneFrame& frame : scene.frames) {
        QJsonObject cycle = toJson(frame.rect);
        cycle["header"] = nameOf(scene.snapshot.cycles[frame.cycle].entries.front());
        cycles.append(cycle);
    }
    return {{"step", QString::fromStdString(caption.step)},
            {"width", scene.size.width()},
            {"height", scene.size.height()},
            {"blocks", blocks},
            {"edges", edges},
            {"cycles", cycles}};
}

} // namespace

QByteArray toJson(const Picture& picture) {
    const Sides<Scene>& scenes = picture.comparison->scenes;
    const QJsonObject document{{"format", 1},
                               {"before", toJson(scenes.before, picture.captions.before)},
                               {"after", toJson(scenes.after, picture.captions.after)}};
    return QJsonDocument(document).toJson(QJsonDocument::Compact) + '\n';
}

} // namespace lanescope
