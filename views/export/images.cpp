#include "views/export/formats.h"
#include "views/export/svg_canvas.h"
#include "views/paint/painter_canvas.h"

#include <QBuffer>
#include <QImage>
#include <QPdfWriter>

namespace lanescope {
namespace {

void paintOn(QPaintDevice& device, const Picture& picture, double scale) {
    QPainter painter(&device);
    painter.scale(scale, scale);
    PainterCanvas canvas(painter);
    picture.paint(canvas);
}

} // namespace

QByteArray toSvg(const Picture& picture) {
    SvgCanvas canvas(picture.size(), picture.title);
    picture.paint(canvas);
    return canvas.finish();
}

QByteArray toPng(const Picture& picture) {
    // Twice the size, for slides, as far as QPainter's range and a viewer's memory allow.
    constexpr double longestSide = 32000;
    constexpr double mostPixels = 60e6;
    const QSizeF size = picture.size();
    const double scale = std::min({2.0, longestSide / std::max(size.width(), size.height()),
                                   std::sqrt(mostPixels / (size.width() * size.height()))});
    QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(picture.look.theme->canvas);
    paintOn(image, picture, scale);
    QBuffer buffer;
    constexpr int lightCompression = 80;
    image.save(&buffer, "PNG", lightCompression);
    return buffer.data();
}

QByteArray toPdf(const Picture& picture) {
    constexpr double longestPage = 14400; // points; readers refuse more
    const QSizeF size = picture.size();
    const double scale = std::min(0.75, longestPage / std::max(size.width(), size.height()));
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(QString::fromStdString(picture.title));
    writer.setCreator("Lanescope");
    writer.setResolution(72);
    writer.setPageLayout(
        {QPageSize((size * scale).expandedTo({3, 3}), QPageSize::Point, {}, QPageSize::ExactMatch),
         QPageLayout::Portrait,
         {}});
    paintOn(writer, picture, scale);
    return buffer.data();
}

} // namespace lanescope
