// What the pointer is over, in words.
#pragma once

#include "views/scene/scene.h"

#include <QString>

namespace lanescope {

/// Rich text; empty over nothing.
QString tooltipAt(const Scene& scene, QPointF point);

} // namespace lanescope
