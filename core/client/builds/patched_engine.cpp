#include "core/client/builds/patched_engine.h"

#include "core/client/builds/patch_compiler.h"
#include "core/client/builds/patch_plan.h"

#include <QDir>

namespace lanescope::builds {
namespace {

QString namesOf(QStringList paths) {
    constexpr qsizetype listed = 6;
    for (QString& path : paths)
        path = QFileInfo(path).fileName();
    return paths.mid(0, listed).join(", ") +
           (paths.size() > listed ? QString(" and %1 more").arg(paths.size() - listed) : "");
}

QStringList librariesOf(const Kit& kit, const Workshop& workshop) {
    const ToolResult listed = workshop.run({kit.tools + "/llvm-config", "--link-static", "--libs",
                                            "--system-libs", "amdgpu", "passes", "irreader", "mirparser"});
    if (!listed.succeeded)
        throw BuildError("LLVM " + kit.version + " lacks its static libraries\n" + listed.complaint() +
                         "\nInstall its -dev package, or build it without BUILD_SHARED_LIBS.");
    QStringList words = QString::fromUtf8(listed.output).simplified().split(' ');
    // These are listed for parts that the engine does not use, and need not be installed.
    words.removeIf([](const QString& word) { return word.contains("Polly") || word.contains("xml2"); });
    return QStringList{"-L" + kit.libraries, "-Wl,-rpath," + kit.libraries} + words + QStringList("-lzstd");
}

class Linker {
public:
    Linker(const PatchCompiler& compiler, const Kit& kit, const Workshop& workshop)
        : compiler_(compiler), kit_(kit), workshop_(workshop) {}

    /// Gives the sources that have no assertions.
    QStringList link(const QString& program) const {
        QStringList unchecked;
        ToolResult result;
        // Code that is only there with assertions may call what the libraries lack.
        for (const bool wantsAssertions : {true, false}) {
            QStringList objects;
            unchecked.clear();
            for (const PatchCompiler::Object& object : compiler_.compile(wantsAssertions)) {
                objects << object.path;
                if (!object.hasAssertions && !isEngineInternals(object.source))
                    unchecked << object.source;
            }
            workshop_.report("Linking the engine");
            result = workshop_.run(kit_.linker +
                                   QStringList{"-B" + Kit::own().tools, "-fuse-ld=lld",
                                               "-Wl,--gc-sections,--as-needed,-S,-O0", "-o", program} +
                                   objects + QStringList(kit_.objects) + librariesOf(kit_, workshop_));
            if (result.succeeded)
                return unchecked;
        }
        throw BuildError("the changed files do not link with LLVM " + kit_.version + '\n' +
                         result.complaint() + '\n' +
                         (result.errors.contains("duplicate symbol")
                              ? "The rest of LLVM needs something that they no longer define. "
                              : "") +
                         compiler_.wayOut());
    }

private:
    const PatchCompiler& compiler_;
    const Kit& kit_;
    const Workshop& workshop_;
};

} // namespace

PatchedEngine linkPatchedEngine(const Options& options, const Kit& kit, const Workshop& workshop) {
    const SourceTree tree(QString::fromStdString(options.llvmSource));
    const Changes changes = tree.changes(QString::fromStdString(options.patch), workshop);
    if (changes.before == changes.after)
        return {kit.engine,
                {tree.root() + " has no uncommitted change to the compiler, so this is LLVM " + kit.version +
                 " as it is."},
                false};
    const Files& files = options.isUnpatched ? changes.before : changes.after;
    QStringList sources = sourcesToCompile(changes, tree, kit);
    sources.removeIf(
        [&](const QString& path) { return changes.after.contains(path) && !files.contains(path); });
    const PatchCompiler compiler(sources, files, tree, kit, workshop);

    const CacheEntry entry(CacheEntry::folderFor("patched", compiler.identity()), workshop);
    PatchedEngine engine{entry.path("bin/lanescope-engine")};
    const QString record = entry.path("without-assertions");
    if (!QFileInfo::exists(record)) {
        QDir().mkpath(entry.path("bin"));
        QFile::link(kit.share, entry.path("share"));
        writeFile(record, Linker(compiler, kit, workshop).link(engine.program).join('\n').toUtf8());
        CacheEntry::keepLatest("patched", 8);
        CacheEntry::keepLatest("objects", 200);
        CacheEntry::keepLatest("headers", 8);
    }
    engine.notes << "LLVM " + kit.version + " runs with " +
                        (sources.isEmpty() ? "no file" : namesOf(sources)) + " from " +
                        (tree.version().isEmpty() ? "the tree" : "a tree of LLVM " + tree.version()) +
                        (options.isUnpatched ? ", without the patch." : ", patched.");
    if (const QString unchecked = contentOf(record); !unchecked.isEmpty())
        engine.notes << "Assertions and -debug-only are off in " + namesOf(unchecked.split('\n')) +
                            ", as that code needs more than the libraries have.";
    if (changes.wasAlreadyApplied)
        engine.notes << "The tree has the patch already, so the baseline is the tree with it undone.";
    if (!changes.ignored.isEmpty())
        engine.notes << "No part of AMDGPU's compiler, and left out: " + namesOf(changes.ignored) + '.';
    return engine;
}

} // namespace lanescope::builds
