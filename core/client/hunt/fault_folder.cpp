#include "core/client/hunt/fault_folder.h"

#include <QRegularExpression>

namespace lanescope {

FaultFolder::FaultFolder(const QString& path) : folder_(path) {
    constexpr int headerBytes = 1 << 14;
    for (const QFileInfo& each : folder_.entryInfoList({"*.ll"}, QDir::Files))
        if (QFile file(each.filePath()); file.open(QIODevice::ReadOnly))
            if (const auto cause = readCause(file.read(headerBytes)))
                faults_.push_back({each.filePath(), *cause});
}

KeptFault* FaultFolder::find(const FaultCause& cause) {
    const auto found =
        std::ranges::find_if(faults_, [&](const KeptFault& each) { return each.cause.explains(cause); });
    return found == faults_.end() ? nullptr : &*found;
}

QString FaultFolder::freePath(const QString& stem) const {
    const QString plain = stem.left(60).trimmed().replace(QRegularExpression("[^\\w-]"), "-");
    QString name = plain + ".ll";
    for (int number = 2; folder_.exists(name); ++number)
        name = plain + '-' + QString::number(number) + ".ll";
    return folder_.filePath(name);
}

} // namespace lanescope
