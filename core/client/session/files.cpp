#include "core/client/session/files.h"

#include <QFileInfo>
#include <QSaveFile>

#include <filesystem>
#include <set>

namespace lanescope {
namespace {

namespace fs = std::filesystem;

// QDirIterator would pass over names that are not UTF-8, links that lead nowhere and folders that it cannot
// read. Here they are listed, so that they are refused in plain sight.
void collect(const fs::path& folder, std::set<fs::path>& seen, QStringList& files) {
    static const std::set<fs::path> kinds{".ll", ".bc", ".mir", ".cl", ".hip"};
    std::error_code error;
    if (!seen.insert(fs::canonical(folder, error)).second)
        return;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const QString path = QString::fromStdString(entry.path());
        if (std::error_code ignored;
            entry.path().filename().string().starts_with('.') || entry.is_other(ignored))
            continue;
        if (std::error_code ignored; entry.is_directory(ignored))
            collect(entry, seen, files);
        else if (kinds.contains(fs::path(path.toLower().toStdString()).extension()))
            files << path;
    }
    if (error)
        files << QString::fromStdString(folder);
}

} // namespace

QStringList filesUnder(const QString& path) {
    if (!QFileInfo(path).isDir())
        return {path};
    QStringList files;
    std::set<fs::path> seen;
    collect(path.toStdString(), seen, files);
    files.sort();
    return files;
}

bool isSameFile(const QString& one, const QString& other) {
    std::error_code missing;
    return std::filesystem::equivalent(one.toStdString(), other.toStdString(), missing);
}

std::optional<QString> saveFile(const QString& path, const QByteArray& content) {
    QSaveFile whole(path);
    QFile special(path); // a pipe or a device, which is not to be replaced
    const bool isSpecial = special.exists() && !QFileInfo(path).isFile();
    QFileDevice& file = isSpecial ? static_cast<QFileDevice&>(special) : whole;
    // `commit` does not notice when its own flush fails, and would put half a file in place.
    if (file.open(QIODevice::WriteOnly) && file.write(content) == content.size() && file.flush() &&
        (isSpecial || whole.commit()))
        return std::nullopt;
    return QString("cannot write %1: %2").arg(path, file.errorString());
}

} // namespace lanescope
