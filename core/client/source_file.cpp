#include "core/client/source_file.h"

#include <QFile>
#include <QFileInfo>

namespace lanescope {
namespace {

constexpr qint64 limitInMiB = 512;
constexpr qint64 limit = limitInMiB << 20;

} // namespace

std::variant<Source, Failure> readSource(const QString& path) {
    const auto refuse = [&](const QString& why) {
        return Failure{.message = QString("cannot read %1: %2").arg(path, why).toStdString()};
    };
    if (QFileInfo(path).isDir())
        return refuse("it is a folder");
    QFile file(path);
    if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        return refuse(file.errorString());

    Source source{.path = path.toStdString()};
    // A pipe does not tell its size, so the limit is also checked along the way.
    while (std::max<qint64>(file.size(), std::ssize(source.bytes)) <= limit) {
        const QByteArray piece = file.read(1 << 18);
        if (file.error() != QFile::NoError)
            return refuse(file.errorString());
        if (piece.isEmpty())
            return source;
        source.bytes.append(piece.data(), piece.size());
    }
    return refuse(QString("it is larger than the limit of %1 MiB").arg(limitInMiB));
}

} // namespace lanescope
