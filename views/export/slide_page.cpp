#include "views/export/slide_page.h"

#include "core/client/explain/pass_notes.h"
#include "views/paint/drawing.h"
#include "views/paint/marks.h"
#include "views/paint/painter_canvas.h"
#include "views/scene/sizes.h"

#include <QJsonObject>

namespace lanescope {
namespace {

constexpr double pageMargin = 24;
constexpr double captionsTop = 62;
constexpr double graphsTop = 94;
constexpr double legendScale = 0.75;
constexpr double legendPitch = 20;
constexpr double sidebarScale = 0.75;
constexpr double largestScale = 1.6;
constexpr double airAroundGraph = 16;
constexpr int boxesOnASlide = 32;

/// Writes it from the bottom of the page up, and gives its top.
double addLegend(QJsonArray& drawing, const Picture& picture) {
    const double width = (Page::size.width() - 2 * pageMargin) / legendScale;
    std::vector<std::pair<QPointF, const HighlightInfo*>> entries;
    QPointF at(0, legendPitch / 2);
    for (const HighlightInfo* info : picture.legend()) {
        const double needed = swatchSize.width() + 20 + sizes::textWidth(info->name, sizes::codeText);
        if (at.x() + needed > width)
            at = {0, at.y() + legendPitch};
        entries.emplace_back(at, info);
        at.rx() += needed;
    }
    const QRectF window(0, 0, width, at.y() + legendPitch / 2);
    const double top = Page::size.height() - 20 - window.height() * legendScale;
    addToDrawing(drawing, {{pageMargin, top}, window.size() * legendScale}, window, [&](Canvas& canvas) {
        for (const auto& [place, info] : entries) {
            paintSwatch(canvas, *picture.look.theme, place, info->highlight);
            canvas.text(place + QPointF(swatchSize.width() + 4, 0), info->name,
                        {sizes::codeText, picture.look.theme->muted});
        }
    });
    return top;
}

/// Gives the width that it takes.
double addSidebar(QJsonArray& drawing, const Picture& picture, double bottom) {
    const Scene& scene = picture.comparison->scenes.after;
    const double width = picture.sidebar.size(scene, picture.emphasis.after).width() * sidebarScale;
    const QRectF place(Page::size.width() - width, captionsTop, width, bottom - captionsTop);
    if (width > 0)
        addToDrawing(drawing, place, {{}, place.size() / sidebarScale}, [&](Canvas& canvas) {
            canvas.box({0, 0, 1, place.height() / sidebarScale}, 0, picture.look.theme->rule);
            picture.sidebar.paint(canvas, *picture.look.theme, scene, picture.emphasis.after,
                                  place.height() / sidebarScale);
        });
    return width;
}

/// What there is to see in the part of each graph.
Sides<QRectF> partsToShow(const Picture& picture, const std::optional<Sides<QRectF>>& visible) {
    Sides<QRectF> parts;
    for (const Side side : picture.sides()) {
        const QRectF whole = QRectF({}, picture.comparison->scenes[side].size)
                                 .marginsAdded({airAroundGraph, 4, airAroundGraph, 4});
        parts[side] = visible && whole.intersects((*visible)[side]) ? whole & (*visible)[side] : whole;
    }
    return parts;
}

void addGraphs(QJsonArray& drawing, const Picture& picture, const Sides<QRectF>& parts, const QRectF& room) {
    const Theme& theme = *picture.look.theme;
    const double width = room.width() / static_cast<double>(picture.sides().size());
    double scale = largestScale;
    for (const Side side : picture.sides())
        scale = std::min({scale, width / parts[side].width(), room.height() / parts[side].height()});
    for (double left = room.left(); const Side side : picture.sides()) {
        const QRectF column(left, captionsTop, width, room.bottom() - captionsTop);
        addToDrawing(drawing, column, column, [&](Canvas& canvas) {
            const auto write = [&](double y, const std::string& text, const TextStyle& style) {
                const auto columns = static_cast<int>((width - pageMargin - 4) / style.size / sizes::advance);
                canvas.text({left + pageMargin, y}, sizes::shortened(text, columns), style);
            };
            if (left > room.left())
                canvas.box({left, captionsTop, 0.75, column.height()}, 0, theme.rule);
            write(captionsTop + 11, picture.headingOf(side), {11, theme.text, true});
            const std::string caveat = caveatOf(picture.comparison->snapshots[side]);
            write(captionsTop + 24, picture.captions[side].facts + (caveat.empty() ? "" : " · " + caveat),
                  {9, theme.muted});
        });
        const QRectF place(left + 1, room.top(), width - 1, room.height());
        const QRectF window({parts[side].center().x() - place.width() / scale / 2, parts[side].top()},
                            place.size() / scale);
        addToDrawing(drawing, place, window, [&](Canvas& canvas) {
            // A reader can magnify the page.
            paintScene(canvas, picture.comparison->scenes[side], picture.look, picture.emphasis[side],
                       {window, 4 * scale});
        });
        left += width;
    }
}

} // namespace

Page Page::of(const Slide& slide, const std::optional<Sides<QRectF>>& visible) {
    Slide folded = slide;
    folded.recipe.folding.overviewAbove =
        std::min(slide.recipe.folding.overviewAbove.value_or(boxesOnASlide), boxesOnASlide);
    const Picture picture = folded.build();
    const Theme& theme = *picture.look.theme;
    const PassNote* note = picture.hasBefore ? noteOn(picture.captions.after.step) : nullptr;
    Page page{QString::fromStdString(slide.headline)};
    page.drawing.append(QJsonObject{{"paper", theme.canvas.name()}, {"ink", theme.text.name()}});
    const QRectF paper({}, size);
    addToDrawing(page.drawing, paper, paper, [&](Canvas& canvas) {
        canvas.text({pageMargin, 50}, sizes::shortened(note ? note->purpose : slide.remark, 168),
                    {9, theme.muted});
        canvas.box({0, captionsTop - 0.75, size.width(), 0.75}, 0, theme.rule);
        canvas.text({pageMargin, size.height() - 11}, picture.title, {8, theme.muted});
    });
    const double bottom = addLegend(page.drawing, picture) - 4;
    const double right = size.width() - addSidebar(page.drawing, picture, bottom);
    addGraphs(page.drawing, picture, partsToShow(picture, visible),
              {QPointF(0, graphsTop), QPointF(right, bottom)});
    return page;
}

void Page::paint(QPainter& painter) const {
    painter.fillRect(QRectF({}, size), QColor(drawing.at(0)["paper"].toString()));
    PainterCanvas(painter).text({pageMargin, 27}, sizes::shortened(title.toStdString(), 68),
                                {22, QColor(drawing.at(0)["ink"].toString()), true});
    paintDrawing(painter, drawing);
}

QImage Page::preview(int width) const {
    // Painted large and scaled down, as small text would be a blur of hinted glyphs.
    QImage image((size * (2.0 * width / size.width())).toSize(), QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.scale(image.width() / size.width(), image.width() / size.width());
    paint(painter);
    painter.end();
    return image.scaledToWidth(width, Qt::SmoothTransformation);
}

std::vector<Page> pagesOf(const std::vector<Slide>& slides) {
    std::vector<Page> pages;
    pages.reserve(slides.size());
    for (const Slide& slide : slides)
        pages.push_back(Page::of(slide));
    return pages;
}

} // namespace lanescope
