#include "core/client/builds/kit.h"

#include "core/client/builds/workshop.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace lanescope::builds {

QString ownEngine() {
    return qEnvironmentVariable("LANESCOPE_ENGINE",
                                QCoreApplication::applicationDirPath() + "/lanescope-engine");
}

QByteArray stampOfFiles(const QString& folder, const QString& pattern) {
    const QFileInfo latest = QDir(folder).entryInfoList({pattern}, QDir::Files, QDir::Time).value(0);
    return QByteArray::number(latest.lastModified().toMSecsSinceEpoch()) + ':' +
           QByteArray::number(latest.size());
}

Kit Kit::own() {
    return of(ownEngine());
}

Kit Kit::of(const QString& engine) {
    const QString prefix = QDir::cleanPath(QFileInfo(engine).canonicalPath() + "/..");
    const QJsonObject facts = QJsonDocument::fromJson(contentOf(prefix + "/lib/lanescope/kit.json")).object();
    if (facts.isEmpty())
        throw BuildError(engine +
                         " lacks the files with which a patch is linked\nRun 'lanescope build-engine' "
                         "on its LLVM, and give that LLVM to --llvm.");
    return {.engine = engine,
            .objects = prefix + "/lib/lanescope/libengine-kit.a",
            .share = prefix + "/share",
            .version = facts["version"].toString(),
            .tools = facts["tools"].toString(),
            .libraries = facts["libraries"].toString(),
            .includes = facts["includes"].toString().split(';'),
            .hasAssertions = facts["assertions"].toBool(),
            .hasRtti = facts["rtti"].toBool(),
            .linker =
                facts["compiler"].toString().split(';') + QProcess::splitCommand(facts["flags"].toString())};
}

QByteArray Kit::stamp() const {
    return objects.toUtf8() + stampOfFiles(QFileInfo(objects).path(), QFileInfo(objects).fileName()) +
           stampOfFiles(libraries, "libLLVM*");
}

} // namespace lanescope::builds
