// Saves a picture in the format that the file's extension names.
#pragma once

#include "views/export/slide_page.h"

#include <QString>

namespace lanescope {

struct ExportFormat {
    const char* extension;
    const char* name;
    bool needsFonts;
    QByteArray (*encode)(const Picture&);
};

std::span<const ExportFormat> exportFormats();
/// Null for an extension that names no format.
const ExportFormat* exportFormatOf(const QString& path);
/// Why `exportFormatOf` gave null.
QString unknownFormatMessage(const QString& path);

/// Returns what went wrong, if anything did; a file that was there is left as it was then.
std::optional<QString> exportPicture(const Picture& picture, const QString& path);

/// As a page, as Markdown if it is of a comparison, or else as the picture that the report shows first.
std::optional<QString> exportReport(const Report& report, const QString& path);
/// As a PDF with a 16:9 page for each.
std::optional<QString> exportSlides(const std::string& title, const std::vector<Page>& pages,
                                    const QString& path);

} // namespace lanescope
