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

const QString standard = "-std=c++17";

/// Clang's driver would not look in the overlay, and a new file is only there.
QStringList asInput(const QString& file) {
    return {"-include", file, "/dev/null"};
}

/// The lines that include a header whatever is defined.
QByteArray includesIn(const QByteArray& source) {
    static const QRegularExpression directive(
        R"(^\s*#\s*(?:(if)|(endif)|(include\s*["<][^">]*(?<!\.inc|\.def)[">])))",
        QRegularExpression::MultilineOption);
    QByteArray lines;
    int depth = 0;
    for (const QRegularExpressionMatch& match : directive.globalMatch(source)) {
        depth += static_cast<int>(match.hasCaptured(1)) - static_cast<int>(match.hasCaptured(2));
        if (depth == 0 && match.hasCaptured(3))
            lines += '#' + match.captured(3).toUtf8() + '\n';
    }
    return lines;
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
                "-fno-caret-diagnostics",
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
        const QByteArray includes = includesIn(graph_.content(source));
        QByteArrayList identity{command_.join(' ').toUtf8(), kit.stamp(), source.toUtf8(), includes};
        for (const QString& header : graph_.includedBy(source))
            if (changed_.contains(header) || !header.startsWith("include/"))
                identity << graph_.content(header);
        units_.push_back({source, includes,
                          CacheEntry::folderFor("objects", identity + QByteArrayList{graph_.content(source)}),
                          CacheEntry::folderFor("headers", identity)});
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
                : "The tree is LLVM " + version +
                      ". If that is the cause, run 'lanescope build-engine' on that release and give it to "
                      "--llvm, or ") +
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

std::optional<ToolResult> PatchCompiler::make(const CacheEntry& entry, const QString& output,
                                              const Unit& unit, const QStringList& words) const {
    if (QFileInfo::exists(entry.path(output)))
        return std::nullopt;
    const QFileInfo file(graph_.locate(unit.source));
    workshop_.report("Compiling " + file.fileName());
    // Clang renames its output into place once that is whole.
    return workshop_.run(
        command_ + words +
        QStringList{"-ivfsoverlay", writeOverlay(entry), "-iquote", file.path(), "-o", entry.path(output)});
}

/// Some of LLVM's classes have more members with assertions than the libraries know of. So the headers are
/// read as the libraries were built, and assertions come on only behind them. They also take most of the
/// time, and are precompiled for the next save.
bool PatchCompiler::compileWithAssertions(const Unit& unit, const CacheEntry& entry) const {
    const auto succeeds = [](const std::optional<ToolResult>& result) {
        return !result || result->succeeded;
    };
    const QString precompiled = unit.headersFolder + "/headers.pch";
    {
        const CacheEntry headers(unit.headersFolder, workshop_);
        writeFile(headers.path("headers.h"), unit.includes);
        if (!succeeds(
                make(headers, "headers.pch", unit,
                     {standard, "-fpch-instantiate-templates", "-xc++-header", headers.path("headers.h")})))
            return false;
    }
    QStringList words{standard, "-include-pch", precompiled, "-Xclang", "-fno-validate-pch", "-xc++"};
    if (!kit_.hasAssertions)
        words << "-include" << Kit::own().share + "/lanescope/patching/assertions.h";
    return succeeds(make(entry, "asserting.o", unit, words + asInput(graph_.locate(unit.source))));
}

PatchCompiler::Object PatchCompiler::compile(const Unit& unit, bool wantsAssertions) const {
    static const QRegularExpression aside(R"((^|\n)(In file included|[^\n]*: note: )[^\n]*)");
    const CacheEntry entry(unit.folder, workshop_);
    const QString file = graph_.locate(unit.source);
    QStringList words{standard, "-xc++"};
    if (isEngineInternals(file))
        words = {"-std=c++20", "-fno-access-control", "-I" + engineSource(), "-xc++"};
    else if (file.endsWith(".c"))
        words = {"-xc"};
    else if (wantsAssertions && !QFileInfo::exists(entry.path("plain.o")) &&
             compileWithAssertions(unit, entry))
        return {unit.source, entry.path("asserting.o"), true};
    if (std::optional<ToolResult> result = make(entry, "plain.o", unit, words + asInput(file));
        result && !result->succeeded) {
        result->errors = QString(result->errors).remove(aside).toUtf8();
        throw BuildError(QFileInfo(file).fileName() + " does not compile against LLVM " + kit_.version +
                         '\n' + result->complaint() + '\n' + wayOut());
    }
    return {unit.source, entry.path("plain.o"), kit_.hasAssertions};
}

QList<PatchCompiler::Object> PatchCompiler::compile(bool wantsAssertions) const {
    std::vector<Object> objects(units_.size());
    Workshop::inParallel(units_.size(),
                         [&](qsizetype index) { objects[index] = compile(units_[index], wantsAssertions); });
    return {objects.begin(), objects.end()};
}

} // namespace lanescope::builds
