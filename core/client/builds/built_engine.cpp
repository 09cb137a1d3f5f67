#include "core/client/builds/built_engine.h"

#include "core/client/builds/kit.h"

#include <QDir>
#include <QStandardPaths>
#include <QThread>

namespace lanescope::builds {
namespace {

const QString cmakePackage = "/lib/cmake/llvm";

QString prefixOf(const QString& build) {
    for (const QString& llc :
         {build + "/bin/llc", build + "/llc", build + "/build/bin/llc", build,
          "/usr/lib/llvm-" + build + "/bin/llc", QStandardPaths::findExecutable("llc-" + build),
          QStandardPaths::findExecutable(build)})
        if (const QFileInfo file(llc); file.isFile()) {
            // A script of another name may do anything before it calls the real one.
            const QFileInfo real(file.canonicalFilePath());
            const QString prefix = QDir::cleanPath(real.path() + "/..");
            return real.fileName().startsWith("llc") && QFileInfo::exists(prefix + cmakePackage) ? prefix
                                                                                                 : "";
        }
    return QFileInfo::exists(build + cmakePackage) ? QFileInfo(build).canonicalFilePath() : "";
}

QByteArray stampOfLanescope() {
    const QFileInfo engine(ownEngine());
    return stampOfFiles(engine.path(), engine.fileName());
}

} // namespace

QString engineSource() {
    return Kit::own().share + "/lanescope/engine-source";
}

BuiltEngine::BuiltEngine(const QString& build)
    : name_(build), prefix_(prefixOf(build)), folder_(CacheEntry::folderFor("engines", {prefix_.toUtf8()})) {}

bool BuiltEngine::isLinked() const {
    return !prefix_.isEmpty() && QFileInfo(prefix_ + "/bin") == QFileInfo(Kit::own().tools);
}

QByteArray BuiltEngine::stampOfLlvm() const {
    return stampOfFiles(prefix_ + "/lib", "libLLVM*");
}

BuiltEngine::State BuiltEngine::state() const {
    const QByteArrayList stamps = contentOf(folder_ + "/stamps").split('\n');
    if (prefix_.isEmpty() || stamps.size() != 2)
        return State::Missing;
    if (stamps[0] != stampOfLanescope())
        return State::LanescopeHasChanged;
    return stamps[1] == stampOfLlvm() ? State::Current : State::LlvmWasRebuilt;
}

void BuiltEngine::build(const Workshop& workshop) const {
    if (prefix_.isEmpty())
        throw BuildError("there is no LLVM '" + name_ +
                         "' with headers and libraries\nGive a build folder, or "
                         "the number of a version whose -dev package is installed.");
    const CacheEntry entry(folder_, workshop);
    if (state() == State::Current)
        return;
    const QByteArray stamps = stampOfLanescope() + '\n' + stampOfLlvm();
    // A package's files keep the times at which they were made, so Ninja would not see that they are new.
    const bool isLlvmInstalled = !QFileInfo::exists(prefix_ + "/CMakeCache.txt");
    const bool isLanescopeInstalled = !QFileInfo(engineSource() + "/cmake").isSymLink();
    const QByteArrayList earlier = contentOf(entry.path("stamps")).split('\n');
    if (earlier.size() == 2 && ((isLanescopeInstalled && earlier[0] != stampOfLanescope()) ||
                                (isLlvmInstalled && earlier[1] != stampOfLlvm())))
        for (const char* objects : {"core", "CMakeFiles"})
            QDir(entry.path(objects)).removeRecursively();
    workshop.report("Building the engine against " + prefix_);
    const auto runCmake = [&](const QStringList& words) {
        ToolResult result = workshop.run(QStringList("cmake") + words);
        result.output = result.output.sliced(std::max<qsizetype>(result.output.indexOf("FAILED: "), 0));
        if (!result.succeeded)
            throw BuildError(
                "the engine does not build against " + prefix_ + '\n' + result.complaint() +
                "\nIt is written for LLVM 19 to 22. Without it, --llvm reads what that build's llc prints.");
    };
    runCmake({"-S", engineSource(), "-B", folder_, "-G", "Ninja", "-DLANESCOPE_ENGINE_ONLY=ON",
              "-DCMAKE_BUILD_TYPE=Release", "-DLLVM_DIR=" + prefix_ + cmakePackage,
              "-DCMAKE_CXX_FLAGS_RELEASE=" + qEnvironmentVariable("LANESCOPE_ENGINE_FLAGS", "-O2")});
    runCmake({"--build", folder_, "--parallel", QString::number(QThread::idealThreadCount())});
    writeFile(entry.path("stamps"), stamps);
}

} // namespace lanescope::builds
