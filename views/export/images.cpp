#include "views/export/formats.h"
#include "views/export/report.h"
#include "views/export/svg_canvas.h"
#include "views/paint/painter_canvas.h"

#include <QBuffer>
#include <QImage>
#include <QPdfWriter>

namespace lanescope {
namespace {

void paintWith(QPainter& painter, const Picture& picture, double scale, double left = 0) {
    painter.setTransform(QTransform::fromTranslate(left, 0).scale(scale, scale));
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
    QPainter painter(&image);
    paintWith(painter, picture, scale);
    painter.end();
    QBuffer buffer;
    constexpr int lightCompression = 80;
    image.save(&buffer, "PNG", lightCompression);
    return buffer.data();
}

namespace {

/// Without a size for all pages, each has that of its picture.
QByteArray writePdf(const std::string& title, std::size_t pages, std::optional<QSizeF> pageSize,
                    const std::function<Picture(std::size_t)>& pictureOn) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(QString::fromStdString(title));
    writer.setCreator("Lanescope");
    writer.setResolution(72);
    QPainter painter;
    for (std::size_t page = 0; page < pages; ++page) {
        constexpr double longestPage = 14400; // points; readers refuse more
        const Picture picture = pictureOn(page);
        const QSizeF size = picture.size();
        const double natural = std::min(0.75, longestPage / std::max(size.width(), size.height()));
        const QSizeF paper = pageSize.value_or((size * natural).expandedTo({3, 3}));
        const double scale = std::min({1.5, paper.width() / size.width(), paper.height() / size.height()});
        writer.setPageLayout(
            {QPageSize(paper, QPageSize::Point, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
        page == 0 ? painter.begin(&writer) : writer.newPage();
        painter.resetTransform();
        painter.fillRect(QRectF({}, paper), picture.look.theme->canvas);
        paintWith(painter, picture, scale, (paper.width() - size.width() * scale) / 2);
    }
    painter.end();
    return buffer.data();
}

} // namespace

QByteArray toPdf(const Picture& picture) {
    return writePdf(picture.title, 1, std::nullopt, [&](std::size_t) { return picture; });
}

QByteArray toPdf(const Report& report) {
    const std::vector<Slide>& slides = report.chapters.front().slides;
    const QSizeF widescreen(960, 540);
    return writePdf(report.title, slides.size(), widescreen,
                    [&](std::size_t page) { return slides[page].build(); });
}

} // namespace lanescope
