#include "views/export/export.h"

#include "core/client/session/files.h"
#include "core/client/session/source_file.h"
#include "views/export/formats.h"
#include "views/export/own_paths.h"

#include <QFileInfo>

namespace lanescope {

std::span<const ExportFormat> exportFormats() {
    static constexpr ExportFormat formats[] = {{"svg", "SVG", false, toSvg},
                                               {"png", "PNG", true, toPng},
                                               {"pdf", "PDF", true, toPdf},
                                               {"dot", "Graphviz DOT", false, toDot},
                                               {"json", "Geometry as JSON", false, toJson}};
    return formats;
}

const ExportFormat* exportFormatOf(const QString& path) {
    for (const ExportFormat& format : exportFormats())
        if (QFileInfo(path).suffix().toLower() == format.extension)
            return &format;
    return nullptr;
}

QString unknownFormatMessage(const QString& path) {
    QStringList extensions;
    for (const ExportFormat& format : exportFormats())
        extensions << QString(".") + format.extension;
    return QString("cannot tell the format of %1: end its name in one of %2")
        .arg(path, extensions.join(' ') + " .html .lanescope");
}

std::optional<QString> exportPicture(const Picture& picture, const QString& path) {
    const ExportFormat* format = exportFormatOf(path);
    if (!format)
        return unknownFormatMessage(path);
    return saveFile(path, format->encode(picture));
}

std::optional<QString> exportSlides(const std::string& title, const std::vector<Page>& pages,
                                    const QString& path) {
    return saveFile(path, toPdf(title, pages));
}

std::optional<QString> exportReport(const Report& report, const QString& path) {
    if (path.endsWith(".html", Qt::CaseInsensitive))
        return saveFile(path, toHtml(withoutOwnPaths(report)));
    if (path.endsWith(".md", Qt::CaseInsensitive) &&
        std::ranges::all_of(report.chapters, [](const Chapter& each) { return each.metrics.has_value(); }))
        return saveFile(path, toMarkdown(withoutOwnPaths(report)));
    const std::vector<Slide>& slides = std::ranges::min_element(report.chapters, {}, &Chapter::rank)->slides;
    const auto first = std::ranges::find_if(slides, &Slide::isFirstShown);
    if (slides.empty())
        return "nothing differs, so there is no picture for " + path;
    return exportPicture((first == slides.end() ? slides.back() : *first).build(), path);
}

} // namespace lanescope
