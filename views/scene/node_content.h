// What a node says at each level of detail, and how large that makes it.
#pragma once

#include "views/scene/scene.h"

namespace lanescope {

/// The node is sized, and not yet placed.
SceneNode describeNode(const Scene& scene, Group group, Detail detail);

} // namespace lanescope
