#include "core/client/session/files.h"

#include "core/model/source_signs.h"

#include <QDir>
#include <QRegularExpression>
#include <QSaveFile>

#include <filesystem>
#include <set>

namespace lanescope {
namespace {

namespace fs = std::filesystem;

QByteArray headOf(const QString& path, qint64 size) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.read(size) : QByteArray();
}

bool isInput(const QString& path) {
    static const QStringList kinds{"ll", "llir", "bc",     "mir",   "cl", "hip",
                                   "cu", "hipi", "amdgcn", "hsaco", "co"};
    const QFileInfo file(path);
    const QString suffix = file.suffix().toLower();
    // --save-temps also keeps the host's side.
    if (file.fileName().contains(QRegularExpression(R"(-host-\w+-\w+-linux-gnu\.)")))
        return false;
    if (suffix == "s")
        return looksLikeAssembly(headOf(path, 1 << 20).toStdString());
    constexpr int machineField = 18;
    if (suffix == "o" || suffix == "out")
        return headOf(path, machineField + 1).mid(machineField) == "\xE0";
    return kinds.contains(suffix);
}

// QDirIterator would pass over names that are not UTF-8, links that lead nowhere and folders that it cannot
// read. Here they are listed, so that they are refused in plain sight.
void collect(const fs::path& folder, std::set<fs::path>& seen, QStringList& files) {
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
        else if (isInput(path))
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

QString fileMeantBy(const QString& path) {
    if (path.endsWith(".sh") && headOf(path, 64).startsWith("# Crash reproducer for "))
        for (const char* suffix : {"hip", "cu", "cpp", "cl"})
            if (const QString source = path.chopped(2) + suffix; QFileInfo::exists(source))
                return source;
    if (!QFileInfo(path).isDir())
        return path;
    for (const char* pattern : {"*.llir", "*-amdhsa-*.hipi"})
        if (const QFileInfoList found = QDir(path).entryInfoList({pattern}, QDir::Files); found.size() == 1)
            return found.front().filePath();
    return path;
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
    const bool wasOpen = file.open(QIODevice::WriteOnly);
    if (wasOpen && file.write(content) == content.size() && file.flush() && (isSpecial || whole.commit()))
        return std::nullopt;
    // Nor does it keep the cause of that.
    return QString("cannot write %1: %2").arg(path, wasOpen ? qt_error_string() : file.errorString());
}

} // namespace lanescope
