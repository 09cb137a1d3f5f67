// Where the cameras go: for a first look, to hold a block still across a step, and to follow each other.
#pragma once

#include "views/graph/camera.h"
#include "views/scene/comparison.h"

namespace lanescope {

/// The zoom that shows both graphs whole if they can be read at it, and else one at which they can be read.
double firstZoom(const Comparison& comparison, Sides<Camera> cameras, bool hasBefore);
/// Shows the top of the scene or, if the step changed nothing there, the first thing that it did change.
Camera firstLook(const Scene& scene, const Camera& camera);

/// Keeps a block of `earlier` at its place on the screen: `preferred` if both scenes have it, else the one
/// nearest the middle. Blocks are given as indices into each scene's snapshot.
Camera holdStill(const Scene& earlier, const Camera& camera, const Scene& later,
                 std::pair<int, int> preferred);

/// The point of the other scene that corresponds to a point of this one, judged by the matched blocks
/// nearby. It varies smoothly, so that one pane can follow the other without jumps.
QPointF correspondingPoint(const Scene& scene, const Scene& other, QPointF point);

/// A block's point that stays put when its size changes.
QPointF anchorOf(const Scene& scene, int block);

} // namespace lanescope
