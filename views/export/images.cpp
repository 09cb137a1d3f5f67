#include "views/export/formats.h"
#include "views/export/svg_canvas.h"
#include "views/paint/painter_canvas.h"

#include <QBuffer>
#include <QImage>

namespace lanescope {

QByteArray toSvg(const Picture& picture) {
    SvgCanvas canvas(picture.size(), picture.title);
    picture.paint(canvas);
    return canvas.finish();
}

QByteArray toPng(const Picture& picture) {
    // Twice the size, for slides, as far as QPainter's range and a viewer's memory allow.
    constexpr double longestSide = 32000;
    constexpr double maxPixels = 60e6;
    const QSizeF size = picture.size();
    const double scale = std::min({2.0, longestSide / std::max(size.width(), size.height()),
                                   std::sqrt(maxPixels / (size.width() * size.height()))});
    QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(picture.look.theme->canvas);
    QPainter painter(&image);
    painter.scale(scale, scale);
    PainterCanvas canvas(painter);
    picture.paint(canvas, scale);
    painter.end();
    QBuffer buffer;
    constexpr int lightCompression = 80;
    image.save(&buffer, "PNG", lightCompression);
    return buffer.data();
}

} // namespace lanescope
