// A picture on a page of its own size, and slides on pages of one size.
#include "core/client/explain/pass_notes.h"
#include "views/export/formats.h"
#include "views/export/report.h"
#include "views/paint/painter_canvas.h"
#include "views/scene/sizes.h"

#include <QBuffer>
#include <QPdfWriter>

namespace lanescope {
namespace {

/// How far a reader will magnify a page.
constexpr double readersZoom = 16;
constexpr int boxesOnASlide = 32;

/// In points.
class Pdf {
public:
    explicit Pdf(const std::string& title) : writer_(&buffer_) {
        buffer_.open(QIODevice::WriteOnly);
        writer_.setTitle(QString::fromStdString(title));
        writer_.setCreator("Lanescope");
        writer_.setResolution(72);
    }

    void addPage(QSizeF paper, const QColor& color) {
        writer_.setPageLayout(
            {QPageSize(paper, QPageSize::Point, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
        painter_.isActive() ? writer_.newPage() : painter_.begin(&writer_);
        painter_.fillRect(QRectF({}, paper), color);
    }

    void write(QPointF at, std::string_view text, const TextStyle& style) {
        PainterCanvas(painter_).text(at, text, style);
    }

    /// As large as fits, at the top of the room.
    void draw(const Picture& picture, const QRectF& room) {
        const QSizeF size = picture.size();
        const double scale = std::min({1.6, room.width() / size.width(), room.height() / size.height()});
        painter_.setTransform(
            QTransform::fromTranslate(room.center().x() - size.width() * scale / 2, room.top())
                .scale(scale, scale));
        PainterCanvas canvas(painter_);
        picture.paint(canvas, scale * readersZoom);
        painter_.resetTransform();
    }

    QByteArray finish() {
        painter_.end();
        return buffer_.data();
    }

private:
    QBuffer buffer_;
    QPdfWriter writer_;
    QPainter painter_;
};

} // namespace

QByteArray toPdf(const Picture& picture) {
    constexpr double longestPage = 14400; // readers refuse more
    const QSizeF size = picture.size();
    const QSizeF paper =
        (size * std::min(0.75, longestPage / std::max(size.width(), size.height()))).expandedTo({3, 3});
    Pdf pdf(picture.title);
    pdf.addPage(paper, picture.look.theme->canvas);
    pdf.draw(picture, {{}, paper});
    return pdf.finish();
}

QByteArray toPdf(const std::string& title, const std::vector<Slide>& slides) {
    constexpr QSizeF widescreen(960, 540);
    Pdf pdf(title);
    for (Slide slide : slides) {
        // A slide cannot be zoomed. One that was kept from the screen has its picture already.
        slide.recipe.folding.overviewAbove =
            std::min(slide.recipe.folding.overviewAbove.value_or(boxesOnASlide), boxesOnASlide);
        Picture picture = slide.build();
        const Theme& theme = *picture.look.theme;
        pdf.addPage(widescreen, theme.canvas);
        pdf.write({24, 28}, sizes::shortened(slide.headline, 66), {22, theme.text, true});
        const PassNote* note = picture.hasBefore ? noteOn(picture.captions.after.step) : nullptr;
        pdf.write({24, 52}, sizes::shortened(note ? note->purpose : slide.remark, 168), {9, theme.muted});
        pdf.write({24, 528}, std::exchange(picture.title, {}), {8, theme.muted});
        pdf.draw(picture, {12, 66, 936, 452});
    }
    return pdf.finish();
}

} // namespace lanescope
