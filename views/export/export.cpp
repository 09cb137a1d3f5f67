#include "views/export/export.h"

#include "views/export/formats.h"

#include <QFileInfo>
#include <QSaveFile>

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
    return QString("cannot tell the format of %1: end its name in one of %2").arg(path, extensions.join(' '));
}

std::optional<QString> exportPicture(const Picture& picture, const QString& path) {
    const ExportFormat* format = exportFormatOf(path);
    if (!format)
        return unknownFormatMessage(path);
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(format->encode(picture)) > 0 && file.commit())
        return std::nullopt;
    return QString("cannot write %1: %2").arg(path, file.errorString());
}

} // namespace lanescope
