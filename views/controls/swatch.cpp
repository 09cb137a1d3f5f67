#include "views/controls/swatch.h"

#include "views/paint/marks.h"
#include "views/paint/painter_canvas.h"

namespace lanescope {

QPixmap swatchOf(Highlight highlight, const Theme& theme, double pixelRatio) {
    QPixmap pixmap((swatchSize * pixelRatio).toSize());
    pixmap.setDevicePixelRatio(pixelRatio);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    PainterCanvas canvas(painter);
    paintSwatch(canvas, theme, {0, swatchSize.height() / 2}, highlight);
    return pixmap;
}

} // namespace lanescope
