// Paints a scene, for the screen and for every export.
#pragma once

#include "core/client/explain/finding_marks.h"
#include "views/paint/code_painter.h"
#include "views/paint/heat_painter.h"
#include "views/paint/spotlight.h"
#include "views/paint/wave_painter.h"

namespace lanescope {

/// What the user has picked out.
struct Emphasis {
    int selectedBlock = none;
    std::vector<int> matchingBlocks;
    std::shared_ptr<const WaveOverlay> wave;
    std::shared_ptr<const Spotlight> spotlight;
    std::shared_ptr<const HeatOverlay> heat;
    FindingMarks finding;
};

/// A moment in the glide from the previous step's places to this one's.
struct Glide {
    /// For each node, where it was less where it is; empty for one that was not there.
    std::vector<std::optional<QPointF>> offsets;
    double remaining = 0; ///< From 1 down to 0.
};

struct Viewport {
    QRectF visible;  ///< In the scene's coordinates. What lies outside is skipped.
    double zoom = 1; ///< Detail that would be too small to read is skipped.
};

void paintScene(Canvas& canvas, const Scene& scene, const Look& look, const Emphasis& emphasis,
                const Viewport& viewport, const Glide& glide = {});

/// The one colour that sums a node up when it is too small for anything else.
QColor summaryColor(const SceneNode& node, const Look& look);

} // namespace lanescope
