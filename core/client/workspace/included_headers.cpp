#include "core/client/workspace/included_headers.h"

#include "core/client/builds/workshop.h"

#include <QDir>
#include <QRegularExpression>

namespace lanescope {
namespace {

/// A kernel from someone else may include any file, which must not travel back to them.
bool isOwnHeader(const QFileInfo& file, const QString& kernel) {
    static const QStringList suffixes{"h",   "hh",  "hpp", "hxx", "cuh", "clh", "inc", "inl", "ipp", "tpp",
                                      "tcc", "def", "c",   "cc",  "cpp", "cxx", "cl",  "cu",  "hip"};
    return file.isFile() && suffixes.contains(file.suffix().toLower()) &&
           (!isSystemPath(file.filePath()) || file.filePath().startsWith(QFileInfo(kernel).path() + '/'));
}

} // namespace

bool isSystemPath(const QString& path) {
    return path.startsWith("/usr/") || path.startsWith("/opt/");
}

std::map<QString, QByteArray> includedHeaders(const QString& path, const QByteArray& text,
                                              const QStringList& folders, const QStringList& forced) {
    static const QRegularExpression directive(R"(^[ \t]*#[ \t]*include[ \t]*["<]([^/">\n][^">\n]*))",
                                              QRegularExpression::MultilineOption);
    std::map<QString, QByteArray> headers;
    std::vector<std::pair<QString, QByteArray>> pending{{path, text}};
    const auto take = [&](const QFileInfo& file) {
        const QString found = QDir::cleanPath(file.absoluteFilePath());
        if (isOwnHeader(QFileInfo(found), path) && found != path && !headers.contains(found))
            pending.emplace_back(found, headers[found] = builds::contentOf(found));
        return file.isFile();
    };
    for (const QString& header : forced)
        take(QFileInfo(header));
    while (!pending.empty()) {
        const auto [includer, content] = std::move(pending.back());
        pending.pop_back();
        for (const QRegularExpressionMatch& match : directive.globalMatch(QString::fromUtf8(content)))
            for (const QString& folder :
                 QStringList{QFileInfo(includer).path(), QFileInfo(path).path()} + folders)
                if (take(QFileInfo(QDir(folder), match.captured(1))))
                    break;
    }
    return headers;
}

} // namespace lanescope
