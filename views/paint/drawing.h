// What was painted, kept as JSON so that a workspace can hold it. docs/workspaces.md has the format.
#pragma once

#include "views/paint/canvas.h"

#include <QJsonArray>
#include <QPainter>

#include <functional>

namespace lanescope {

/// Adds what `paint` draws within `window`, which is to be shown in `place` and is cut off there.
void addToDrawing(QJsonArray& drawing, const QRectF& place, const QRectF& window,
                  const std::function<void(Canvas&)>& paint);
/// A drawing may come from anyone: what is no shape is passed over.
void paintDrawing(QPainter& painter, const QJsonArray& drawing);

} // namespace lanescope
