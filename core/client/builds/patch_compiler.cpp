#include "core/client/builds/patch_compiler.h"

#include "core/client/builds/built_engine.h"
#include "core/client/builds/patch_plan.h"
#include "core/client/builds/tablegen.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace lanescope::builds {
namespace {

/// Some of LLVM's classes have more members with assertions than the libraries know of. So a source's headers
/// are read first, as the libraries were built, and assertions come on only for its own code.
QByteArray prefixFor(const QByteArray& source) {
    static const QRegularExpression directive(
        R"(^\s*#\s*(?:(if)|(endif)|(include\s*["<][^">]*(?<!\.inc|\.def)[">])))",
        QRegularExpression::MultilineOption);
    QByteArray prefix;
    int depth = 0;
    for (const QRegularExpressionMatch& match : directive.globalMatch(source)) {
        depth += static_cast<int>(match.hasCaptured(1)) - static_cast<int>(match.hasCaptured(2));
        if (depth == 0 && match.hasCaptured(3))
            prefix += '#' + match.captured(3).toUtf8() + '\n';
    }
    return prefix + "#include \"" + (Kit::own().share + "/lanescope/patching/assertions.h\"\n").toUtf8();
}

} // namespace

PatchCompiler::PatchCompiler(const QStringList& sources, Files changed, const SourceTree& tree,
                             const Kit& kit, const Workshop& workshop)
    : changed_(std::move(changed)), tree_(tree), kit_(kit), workshop_(workshop),
      graph_(tree.root(), kit.includes, changed_) {
    command_ = {Kit::own().tools + "/clang++",
                "-c",
                "-O0",
                "-w",
                "-fPIC",
                "-fno-exceptions",
                "-ffunction-sections",
                "-fno-color-diagnostics",
                "-ferror-limit=4",
                kit.hasRtti ? "-frtti" : "-fno-rtti",
                kit.hasAssertions ? "-UNDEBUG" : "-DNDEBUG",
                "-iquote",
                tree.root() + '/' + backEnd};
    for (const QString& include : kit.includes)
        command_ << "-I" + include;
    QStringList included;
    for (const QString& source : sources)
        included << graph_.includedBy(source);
    if (std::ranges::any_of(sources, [](const QString& each) { return each.startsWith(backEnd); }))
        command_ << "-I" + generateHeaders(included, tree.root(), kit, workshop);
    for (const QString& source : sources) {
        QByteArrayList identity{command_.join(' ').toUtf8(), kit.stamp(), source.toUtf8(),
                                graph_.content(source)};
        for (const QString& header : graph_.includedBy(source))
            if (changed_.contains(header) || !header.startsWith("include/"))
                identity << graph_.content(header);
        units_.push_back({source, CacheEntry::folderFor("objects", identity)});
    }
}

QByteArrayList PatchCompiler::identity() const {
    QByteArrayList identity{kit_.stamp()};
    for (const Unit& unit : units_)
        identity << unit.folder.toUtf8();
    return identity;
}

QString PatchCompiler::wayOut() const {
    const QString version = tree_.version();
    return (version.isEmpty() || version == kit_.version
                ? QString("If the patch is not at fault, ")
                : "The tree is LLVM " + version + ". If that is the cause, apply the patch to llvmorg-" +
                      kit_.version + ", or ") +
           "build LLVM with the patch, and give that build to --llvm or --patched.";
}

/// Clang then finds the copies under the names of the files themselves, whoever includes them.
QString PatchCompiler::writeOverlay(const CacheEntry& entry) const {
    QJsonArray roots;
    for (const auto& [path, content] : changed_.asKeyValueRange()) {
        writeFile(entry.path("copies/" + path), content);
        roots.append(QJsonObject{{"type", "file"},
                                 {"name", graph_.locate(path)},
                                 {"external-contents", entry.path("copies/" + path)}});
    }
    writeFile(
        entry.path("overlay.json"),
        QJsonDocument(QJsonObject{{"version", 0}, {"use-external-names", false}, {"roots", roots}}).toJson());
    return entry.path("overlay.json");
}

PatchCompiler::Object PatchCompiler::compile(const Unit& unit, bool wantsAssertions) const {
    const CacheEntry entry(unit.folder, workshop_);
    const QString file = graph_.locate(unit.source);
    const bool isOurs = isEngineInternals(unit.source);
    ToolResult result;
    const auto make = [&](const QString& name, const QStringList& flags) {
        if (QFileInfo::exists(entry.path(name)))
            return true;
        workshop_.report("Compiling " + QFileInfo(file).fileName());
        // Clang renames its output into place once that is whole.
        result = workshop_.run(command_ + flags +
                               QStringList{"-ivfsoverlay", writeOverlay(entry), "-iquote",
                                           QFileInfo(file).path(), file, "-o", entry.path(name)});
        return result.succeeded;
    };
    QStringList flags{"-std=c++17"};
    if (isOurs)
        flags = {"-std=c++20", "-fno-access-control", "-I" + engineSource()};
    else if (file.endsWith(".c"))
        flags = {"-xc"};
    if (wantsAssertions && !kit_.hasAssertions && !isOurs && !QFileInfo::exists(entry.path("plain.o"))) {
        writeFile(entry.path("prefix.h"), prefixFor(graph_.content(unit.source)));
        if (make("asserting.o", flags + QStringList{"-include", entry.path("prefix.h")}))
            return {unit.source, entry.path("asserting.o"), true};
    }
    if (!make("plain.o", flags))
        throw BuildError(QFileInfo(file).fileName() + " does not compile against LLVM " + kit_.version +
                         '\n' + result.complaint() + '\n' + wayOut());
    return {unit.source, entry.path("plain.o"), kit_.hasAssertions};
}

QList<PatchCompiler::Object> PatchCompiler::compile(bool wantsAssertions) const {
    std::vector<Object> objects(units_.size());
    Workshop::inParallel(units_.size(),
                         [&](qsizetype index) { objects[index] = compile(units_[index], wantsAssertions); });
    return {objects.begin(), objects.end()};
}

} // namespace lanescope::builds
