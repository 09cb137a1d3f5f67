#include "core/client/builds/patch_plan.h"

namespace lanescope::builds {
namespace {

/// About two minutes on two cores.
constexpr qsizetype maxSources = 60;

[[noreturn]] void refuse(const QString& path, const QString& why) {
    throw BuildError("the change to " + path + " cannot be taken without building LLVM: " + why +
                     "\nBuild LLVM with the patch, and give that build to --llvm or --patched.");
}

/// Headers under lib, such as the back end's, come from the tree, and lay out classes that the libraries use
/// too.
void requireSameRelease(const QString& path, const SourceTree& tree, const Kit& kit) {
    const QString version = tree.version();
    if (version == kit.version)
        return;
    const QString release = version.section('.', 0, 0);
    throw BuildError(
        path + " shares classes with the rest of LLVM " + kit.version + ", and the tree is " +
        (version.isEmpty() ? "of an unknown version" : "LLVM " + version) + "\nApply the patch to llvmorg-" +
        kit.version +
        (version.isEmpty() || release == kit.version.section('.', 0, 0)
             ? "."
             : ", or run 'lanescope build-engine " + release + "' and add --llvm " + release + '.'));
}

} // namespace

bool isEngineInternals(const QString& path) {
    return path.endsWith("/core/engine/llvm/internals.cpp");
}

QStringList sourcesToCompile(const Changes& changes, const SourceTree& tree, const Kit& kit) {
    for (const QString& path : changes.before.keys())
        if (!changes.after.contains(path))
            refuse(path, "the libraries would still hold the file that it deletes");
    IncludeGraph graph(tree.root(), kit.includes, changes.after);
    QStringList sources;
    for (const QString& path : changes.after.keys()) {
        if (path.endsWith(".td") || path.endsWith(".cmake") || path.startsWith("utils/"))
            refuse(path, "the code that is generated from it is all over the libraries");
        const bool isSource = path.endsWith(".cpp") || path.endsWith(".c");
        const QStringList own = isSource ? QStringList(path) : graph.sourcesIncluding(path);
        for (const QString& source : own)
            if (source.startsWith('/') && !isEngineInternals(source))
                refuse(path, "Lanescope's engine includes it too, and relies on the layout of its classes");
        if (own.size() > maxSources)
            refuse(path,
                   QString("%1 files include it and rely on the layout of its classes, and the limit is %2")
                       .arg(own.size())
                       .arg(maxSources));
        sources << own;
    }
    sources.removeDuplicates();
    if (sources.size() > maxSources)
        refuse(QString("%1 files").arg(sources.size()), QString("the limit is %1").arg(maxSources));
    const auto isPrivateHeader = [&](const QString& path) {
        return path.startsWith("lib/") && (changes.before.contains(path) || !changes.after.contains(path));
    };
    for (const QString& source : sources)
        if (std::ranges::any_of(graph.includedBy(source), isPrivateHeader))
            requireSameRelease(source, tree, kit);
    return sources;
}

} // namespace lanescope::builds
