#include "core/client/session/installed_builds.h"

#include <QDir>

#include <set>

namespace lanescope {

const int linkedRelease = LANESCOPE_LLVM_RELEASE;

QStringList installedBuilds() {
    std::set<int, std::greater<>> versions;
    for (const QString& folder : qEnvironmentVariable("PATH").split(':'))
        for (const QString& name : QDir(folder).entryList({"llc-*"}, QDir::Files | QDir::Executable))
            versions.insert(name.section('-', 1).toInt());
    versions.erase(0);
    versions.erase(linkedRelease);
    QStringList builds;
    for (const int version : versions)
        builds << QString::number(version);
    for (const QFileInfo& rocm : QDir("/opt").entryInfoList({"rocm*"}, QDir::Dirs))
        if (QFileInfo::exists(rocm.filePath() + "/llvm/bin/llc"))
            builds << rocm.filePath() + "/llvm";
    return builds;
}

} // namespace lanescope
