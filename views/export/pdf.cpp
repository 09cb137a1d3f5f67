// A picture on a page of its own size, and slides on pages of one size.
#include "views/export/formats.h"
#include "views/export/slide_page.h"
#include "views/paint/painter_canvas.h"

#include <QBuffer>
#include <QPdfWriter>

namespace lanescope {
namespace {

/// How far a reader will magnify a page.
constexpr double readersZoom = 16;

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

    QPainter& painter() { return painter_; }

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

QByteArray toPdf(const std::string& title, const std::vector<Page>& pages) {
    Pdf pdf(title);
    for (const Page& page : pages) {
        pdf.addPage(Page::size, Qt::white);
        page.paint(pdf.painter());
    }
    return pdf.finish();
}

} // namespace lanescope
