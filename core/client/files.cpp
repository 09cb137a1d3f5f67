#include "core/client/files.h"

#include <QDirIterator>
#include <QSaveFile>

namespace lanescope {

QStringList filesUnder(const QString& path) {
    if (!QFileInfo(path).isDir())
        return {path};
    QStringList files;
    for (QDirIterator walk(path, {"*.ll", "*.bc", "*.mir", "*.cl", "*.hip"}, QDir::Files,
                           QDirIterator::Subdirectories);
         walk.hasNext();)
        files << walk.next();
    files.sort();
    return files;
}

std::optional<QString> saveFile(const QString& path, const QByteArray& content) {
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(content) == content.size() && file.commit())
        return std::nullopt;
    return QString("cannot write %1: %2").arg(path, file.errorString());
}

} // namespace lanescope
