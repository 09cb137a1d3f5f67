#include "views/export/picture.h"

#include "core/model/wording.h"
#include "views/paint/marks.h"
#include "views/scene/sizes.h"

namespace lanescope {
namespace {

constexpr double margin = 24;
constexpr double titleText = 15;
constexpr double stepText = 13;
constexpr double captionBand = 62;
constexpr double legendRow = 24;
constexpr double legendColumn = 216;

std::string caveatIn(const Scene& scene) {
    return sizes::shortened(caveatOf(scene.snapshot), 120);
}

/// Where everything goes.
struct Sheet {
    explicit Sheet(const Picture& picture)
        : titleBand(picture.title.empty() ? 0 : 52), legend(picture.legend()) {
        const Comparison& comparison = *picture.comparison;
        double graphHeight = 0;
        double width = 0;
        for (const Side side : picture.sides()) {
            const Scene& scene = comparison.scenes[side];
            graphHeight = std::max(graphHeight, scene.size.height());
            columnWidth[side] =
                2 * margin +
                std::max({scene.size.width(), sizes::textWidth(picture.headingOf(side), stepText),
                          sizes::textWidth(picture.captions[side].facts, sizes::codeText),
                          sizes::textWidth(caveatIn(scene), sizes::codeText)});
            width += columnWidth[side];
        }

        const double least =
            2 * margin + std::max(2 * legendColumn, sizes::textWidth(picture.title, titleText));
        for (const Side side : picture.sides())
            columnWidth[side] += std::max(0.0, least - width) / static_cast<double>(picture.sides().size());
        const QSizeF sidebar = picture.sidebar.size(comparison.scenes.after, picture.emphasis.after);
        width = std::max(width, least) + sidebar.width();
        graphHeight = std::max(graphHeight, sidebar.height() - captionBand - margin);
        legendColumns = static_cast<int>((width - 2 * margin) / legendColumn);
        legendTop = titleBand + captionBand + graphHeight + margin;
        const auto legendRows = (std::ssize(legend) + legendColumns - 1) / legendColumns;
        size = {std::ceil(width),
                std::ceil(legendTop + static_cast<double>(legendRows) * legendRow + margin)};
    }

    QPointF originOf(const Picture& picture, Side side) const {
        const double left = side == Side::After && picture.hasBefore ? columnWidth.before : 0;
        return {std::round(left + (columnWidth[side] - picture.comparison->scenes[side].size.width()) / 2),
                titleBand + captionBand};
    }

    double titleBand;
    std::vector<const HighlightInfo*> legend;
    Sides<double> columnWidth;
    int legendColumns = 1;
    double legendTop = 0;
    QSizeF size;
};

} // namespace

std::string Picture::headingOf(Side side) const {
    const Caption& caption = captions[side];
    return caption.lead +
           (caption.sideLabel.empty() ? " " : " (" + sizes::shortened(caption.sideLabel, 40) + "): ") +
           caption.subject;
}

std::vector<const HighlightInfo*> Picture::legend() const {
    Highlights present;
    for (const Side side : sides())
        present = present | comparison->scenes[side].present;
    std::vector<const HighlightInfo*> rows;
    for (const HighlightInfo& info : allHighlights())
        if (present.has(info.highlight) && look.highlights.has(info.highlight))
            rows.push_back(&info);
    return rows;
}

QSizeF Picture::size() const {
    return Sheet(*this).size;
}

QPointF Picture::originOf(Side side) const {
    return Sheet(*this).originOf(*this, side);
}

void Picture::paint(Canvas& canvas, double zoom) const {
    const Sheet sheet(*this);
    const Theme& theme = *look.theme;
    const double titleBand = sheet.titleBand;
    canvas.box({{}, sheet.size}, 0, theme.canvas);
    if (!title.empty())
        canvas.text({margin, titleBand / 2}, title, {titleText, theme.text, true});
    for (const double y : {titleBand, sheet.legendTop})
        canvas.box({0, y - 1, sheet.size.width(), 1}, 0, theme.rule);

    double left = 0;
    for (const Side side : sides()) {
        const Scene& scene = comparison->scenes[side];
        if (left > 0)
            canvas.box({left, titleBand, 1, sheet.legendTop - titleBand}, 0, theme.rule);
        canvas.text({left + margin, titleBand + 20}, headingOf(side), {stepText, theme.text, true});
        canvas.text({left + margin, titleBand + 38}, captions[side].facts, {sizes::codeText, theme.muted});
        if (const std::string caveat = caveatIn(scene); !caveat.empty())
            canvas.text({left + margin, titleBand + 54}, caveat, {sizes::codeText, theme.muted});
        canvas.push(sheet.originOf(*this, side));
        paintScene(canvas, scene, look, emphasis[side],
                   {QRectF({}, scene.size).adjusted(-margin, -margin, margin, margin), zoom});
        canvas.pop();
        left += sheet.columnWidth[side];
    }

    if (left + 1 < sheet.size.width()) {
        canvas.box({left, titleBand, 1, sheet.legendTop - titleBand}, 0, theme.rule);
        canvas.push({left, titleBand});
        sidebar.paint(canvas, theme, comparison->scenes.after, emphasis.after);
        canvas.pop();
    }
    for (int index = 0; index < sheet.legend.size(); ++index) {
        const auto [row, column] = std::div(index, sheet.legendColumns);
        const QPointF at(margin + column * legendColumn, sheet.legendTop + (row + 1) * legendRow);
        paintSwatch(canvas, theme, at, sheet.legend[index]->highlight);
        canvas.text(at + QPointF(swatchSize.width() + 6, 0), sheet.legend[index]->name,
                    {sizes::codeText, theme.muted});
    }
}

std::string titleOf(const Trace& trace, const FunctionTrace& function) {
    const Opened& opened = trace.opened().value();
    return joined({sizes::shortened(function.info().demangled, 64), opened.processor, nameOfLlvm(opened)},
                  " · ");
}

} // namespace lanescope
