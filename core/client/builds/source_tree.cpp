#include "core/client/builds/source_tree.h"

#include "core/client/builds/diff_file.h"

#include <QDir>
#include <QRegularExpression>

namespace lanescope::builds {

bool isPartOfCompiler(const QString& path) {
    static const QRegularExpression folder(R"(^(lib|include|utils/TableGen)(/|$))");
    static const QRegularExpression otherTarget(R"(^lib/Target/(?!AMDGPU(/|$))[^/.]+(/|$))");
    // Any other kind of file is a document, a build script or an editor's copy.
    static const QRegularExpression name(R"((^|/)[^/.]+(\.(cpp|c|h|inc|def|td|h\.cmake))?$)");
    return path.contains(folder) && !path.contains(otherTarget) && path.contains(name);
}

QString SourceTree::rootIn(const QString& folder) {
    for (const QString& root : {folder + "/llvm", folder})
        if (QFileInfo(root + "/lib").isDir() && !QFileInfo::exists(root + "/bin/llc"))
            return QFileInfo(root).canonicalFilePath();
    return {};
}

SourceTree::SourceTree(const QString& folder) : root_(rootIn(folder)) {
    if (root_.isEmpty())
        throw BuildError(folder +
                         " is not LLVM's source\nGive --llvm-source a checkout of llvm-project, or its "
                         "llvm folder.");
}

QString SourceTree::version() const {
    static const QRegularExpression setting(R"(set\(LLVM_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)\))");
    QStringList numbers;
    for (const char* file : {"/../cmake/Modules/LLVMVersion.cmake", "/CMakeLists.txt"})
        for (const QRegularExpressionMatch& match : setting.globalMatch(contentOf(root_ + file)))
            numbers << match.captured(1);
    return numbers.mid(0, 3).join('.');
}

Changes SourceTree::uncommitted(bool isRequired, const Workshop& workshop) const {
    // Without the option, git would write its index.
    const QStringList git{"git", "--no-optional-locks", "-C", root_};
    const ToolResult prefix = workshop.run(git + QStringList{"rev-parse", "--show-prefix"});
    // A tree that was unpacked inside some other checkout is not under git.
    if (!prefix.succeeded || !workshop.run(git + QStringList{"cat-file", "-e", "HEAD:./lib"}).succeeded) {
        if (isRequired)
            throw BuildError(root_ + " is not a git checkout, so its changes are unknown\n" +
                             (prefix.complaint() + "\nGive the diff with --patch.").trimmed());
        return {};
    }
    Changes changes;
    const QStringList status{"status", "--porcelain", "-z",      "--no-renames",  "--untracked-files=all",
                             "--",     "lib",         "include", "utils/TableGen"};
    for (const QByteArray& line : workshop.ask(git + status).split('\0')) {
        const QString path = QString::fromUtf8(line.mid(3 + prefix.output.trimmed().size()));
        if (!isPartOfCompiler(path))
            continue;
        if (const ToolResult old = workshop.run(git + QStringList{"show", "HEAD:./" + path}); old.succeeded)
            changes.before[path] = old.output;
        if (QFileInfo::exists(root_ + '/' + path))
            changes.after[path] = contentOf(root_ + '/' + path);
    }
    return changes;
}

Changes SourceTree::changes(const QString& patch, const Workshop& workshop) const {
    if (patch.isEmpty())
        return uncommitted(true, workshop);
    Changes changes = applyDiff(patch, root_, workshop);
    const Changes own = uncommitted(false, workshop);
    for (const QString& path : own.before.keys() + own.after.keys())
        if (!changes.before.contains(path) && !changes.after.contains(path)) {
            changes.before[path] = own.after.value(path);
            if (own.after.contains(path))
                changes.after[path] = own.after[path];
        }
    return changes;
}

} // namespace lanescope::builds
