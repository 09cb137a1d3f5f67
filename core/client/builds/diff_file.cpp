#include "core/client/builds/diff_file.h"

#include <QDir>
#include <QRegularExpression>
#include <QStringDecoder>
#include <QTemporaryDir>

#include <expected>

namespace lanescope::builds {
namespace {

const QString noFile = "/dev/null";

/// What a diff does to one file.
struct Section {
    QString from;
    QString to;
    QByteArray hunks;

    const QString& path() const { return to == noFile ? from : to; }
};

/// Diffs are made in llvm-project, in its llvm folder and beside both, with git's prefixes and without.
QString pathInTree(const QString& written) {
    static const QRegularExpression top(
        R"(^(?:(?:.*?/)?llvm/|[abiw]/|\./|)((?:lib|include|utils|test|unittests|docs|tools)/.*))");
    static const QRegularExpression subproject(
        R"((^|/)(clang|mlir|flang|lld|lldb|polly|bolt|libc|offload|openmp)/)");
    const QString path = QDir::cleanPath(written);
    const QRegularExpressionMatch match = top.match(path);
    return match.hasMatch() && !path.left(match.capturedStart(1)).contains(subproject) ? match.captured(1)
                                                                                       : path;
}

/// Latin-1 keeps each byte as one character.
QString textOf(const QString& patch) {
    const QByteArray bytes = contentOf(patch);
    const auto encoding = QStringConverter::encodingForData(bytes);
    return QString::fromLatin1(encoding ? QString(QStringDecoder(*encoding)(bytes)).toUtf8() : bytes)
        .replace("\r\n", "\n");
}

/// Patch would stop where a hunk's header says, and take the rest of its changes for a comment.
bool hasOverlongHunk(const QString& hunks) {
    static const QRegularExpression header(R"(^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@)");
    static const QRegularExpression endOfMail(R"(^(-- ?|From [0-9a-f]{40} .*)$)");
    int remaining = 0; // of both sides' lines together
    for (const QString& line : hunks.split('\n')) {
        const bool isChange = line.startsWith('+') || line.startsWith('-');
        if (const QRegularExpressionMatch match = header.match(line); match.hasMatch())
            remaining = (match.hasCaptured(1) ? match.captured(1).toInt() : 1) +
                        (match.hasCaptured(2) ? match.captured(2).toInt() : 1);
        else if (remaining > 0 && !line.startsWith('\\'))
            remaining -= isChange ? 1 : 2;
        else if (line.contains(endOfMail))
            return false;
        else if (isChange)
            return true;
    }
    return false;
}

QList<Section> sectionsOf(const QString& patch) {
    static const QRegularExpression header(R"(^--- ([^\t\n]+).*\n\+\+\+ ([^\t\n]+).*\n(?=@@ -\d))",
                                           QRegularExpression::MultilineOption);
    static const QRegularExpression move(R"(^rename from (.*))", QRegularExpression::MultilineOption);
    static const QRegularExpression anyHunk("^@@+ -", QRegularExpression::MultilineOption);
    if (!QFileInfo(patch).isReadable() || !QFileInfo(patch).isFile())
        throw BuildError("cannot read the patch " + patch + "\nIt has to be a file.");
    const QString text = textOf(patch) + '\n';
    QList<Section> sections;
    for (const QRegularExpressionMatch& match : move.globalMatch(text))
        if (const QString path = pathInTree(match.captured(1)); isPartOfCompiler(path))
            throw BuildError("the patch renames " + path +
                             ", which cannot be taken without building LLVM\nBuild "
                             "LLVM with the patch, and give that build to --llvm or --patched.");
    for (QRegularExpressionMatchIterator matches = header.globalMatch(text); matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        const qsizetype end = matches.hasNext() ? matches.peekNext().capturedStart() : text.size();
        QString hunks = text.sliced(match.capturedEnd(), end - match.capturedEnd());
        hunks = hunks.left(hunks.indexOf("\ndiff ")) + '\n';
        if (sections.isEmpty() && text.first(match.capturedStart()).contains(anyHunk))
            throw BuildError(patch + " has a hunk before the name of any file");
        if (hasOverlongHunk(hunks))
            throw BuildError(patch + " has a hunk with more lines than its header counts, for " +
                             match.captured(2) + "\nMake the diff again.");
        sections.push_back({pathInTree(match.captured(1)), pathInTree(match.captured(2)), hunks.toLatin1()});
    }
    if (sections.isEmpty())
        throw BuildError(
            patch + " is not a unified diff\nMake one with 'git diff' or 'gh pr diff', without colours.");
    return sections;
}

class Patcher {
public:
    Patcher(const QString& root, const Workshop& workshop) : root_(root), workshop_(workshop) {}

    /// Gives the files as the tree has them and as they end up, or else why a hunk does not apply.
    std::expected<Changes, QString> apply(const QList<Section>& sections, bool backward) const {
        Changes changes;
        QStringList seen;
        for (const Section& section : sections) {
            const QString& path = section.path();
            if (!seen.contains(path) && QFileInfo::exists(root_ + '/' + path))
                changes.before[path] = changes.after[path] =
                    contentOf(root_ + '/' + path).replace("\r\n", "\n");
            seen << path;
            const bool creates = (backward ? section.to : section.from) == noFile;
            if (creates == changes.after.contains(path))
                return std::unexpected(
                    path + (creates ? ": the tree has this file already" : ": the tree has no such file"));
            const QString copy = folder_.filePath("file");
            writeFile(copy, changes.after.value(path));
            const ToolResult result =
                workshop_.run({"patch", "--unified", "--force", "--fuzz=0", "--reject-file=-",
                               "--no-backup-if-mismatch", backward ? "--reverse" : "--forward", copy},
                              "--- file\n+++ file\n" + section.hunks);
            if (!result.succeeded)
                return std::unexpected(path + ": " +
                                       QString::fromUtf8(result.output + result.errors)
                                           .split('\n')
                                           .filter(QRegularExpression("FAILED at|\\*\\*\\*"))
                                           .join(' '));
            changes.after[path] = contentOf(copy);
            if ((backward ? section.from : section.to) == noFile)
                changes.after.remove(path);
        }
        return changes;
    }

private:
    QString root_;
    const Workshop& workshop_;
    QTemporaryDir folder_;
};

} // namespace

Changes applyDiff(const QString& patch, const QString& root, const Workshop& workshop) {
    QList<Section> sections;
    QStringList ignored;
    for (const Section& section : sectionsOf(patch))
        if (isPartOfCompiler(section.path()))
            sections << section;
        else
            ignored << section.path();
    ignored.removeDuplicates();
    if (sections.isEmpty())
        throw BuildError(patch + " changes nothing that AMDGPU's compiler is made of\nIt touches " +
                         ignored.mid(0, 5).join(", ") + '.');
    const Patcher patcher(root, workshop);
    auto changes = patcher.apply(sections, false);
    if (!changes) {
        std::ranges::reverse(sections);
        const auto undone = patcher.apply(sections, true);
        if (!undone)
            throw BuildError("the patch does not apply to " + root + '\n' + changes.error() +
                             "\nCheck out the commit that it was made against, or rebase it.");
        changes = Changes{.before = undone->after, .after = undone->before, .wasAlreadyApplied = true};
    }
    changes->ignored = ignored;
    return *changes;
}

} // namespace lanescope::builds
