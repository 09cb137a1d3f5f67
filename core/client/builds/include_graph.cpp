#include "core/client/builds/include_graph.h"

#include "core/client/builds/built_engine.h"

#include <QDirIterator>
#include <QRegularExpression>

#include <set>

namespace lanescope::builds {
namespace {

/// All that can be reached from `start`, without it.
QStringList closureOf(const QString& start, const std::function<QStringList(const QString&)>& next) {
    std::set<QString> found;
    for (QStringList pending{start}; !pending.isEmpty();)
        for (const QString& path : next(pending.takeLast()))
            if (found.insert(path).second)
                pending << path;
    return {found.begin(), found.end()};
}

QStringList sourcesUnder(const QString& folder) {
    QStringList paths;
    for (QDirIterator files(folder, {"*.cpp", "*.c"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();)
        paths << files.next();
    return paths;
}

} // namespace

IncludeGraph::IncludeGraph(QString root, QStringList includes, Files changed)
    : root_(std::move(root)), includes_(std::move(includes)), changed_(std::move(changed)) {}

QString IncludeGraph::locate(const QString& path) const {
    if (!path.startsWith("include/"))
        return QDir(root_).filePath(path);
    const QString name = path.mid(path.indexOf('/'));
    const auto folder =
        std::ranges::find_if(includes_, [&](const QString& each) { return QFileInfo::exists(each + name); });
    return (folder == includes_.end() ? includes_.front() : *folder) + name;
}

QByteArray IncludeGraph::content(const QString& path) const {
    return changed_.contains(path) ? changed_[path] : contentOf(locate(path));
}

bool IncludeGraph::exists(const QString& path) const {
    return changed_.contains(path) || direct_.contains(path) || QFileInfo::exists(locate(path));
}

const QStringList& IncludeGraph::directlyIncludedBy(const QString& path) {
    static const QRegularExpression line(R"re(^\s*#\s*include\s*(?:"([^"]+)"|<(llvm/[^>]+)>))re");
    const auto [known, isNew] = direct_.try_emplace(path);
    const QByteArray text = isNew ? content(path) : "";
    for (qsizetype at = 0; (at = text.indexOf("include", at + 1)) > 0;) {
        const qsizetype start = text.lastIndexOf('\n', at) + 1;
        const QRegularExpressionMatch match =
            line.match(QString::fromLatin1(text.mid(start, text.indexOf('\n', at) - start)));
        const QString name = match.captured(1) + match.captured(2);
        if (name.startsWith("llvm/") || name.startsWith("llvm-c/")) {
            known->second << "include/" + name;
        } else if (!name.isEmpty()) {
            const QStringList places{QDir::cleanPath(path + "/../" + name),
                                     (path.startsWith('/') ? engineSource() : backEnd) + '/' + name};
            const auto place =
                std::ranges::find_if(places, [&](const QString& each) { return exists(each); });
            known->second << (place == places.end() ? name : *place);
        }
    }
    return known->second;
}

QStringList IncludeGraph::includedBy(const QString& path) {
    return closureOf(path, [&](const QString& each) { return directlyIncludedBy(each); });
}

QStringList IncludeGraph::sourcesIncluding(const QString& header) {
    const auto isSource = [](const QString& path) { return path.endsWith(".cpp") || path.endsWith(".c"); };
    if (includers_.isEmpty()) {
        QStringList sources = sourcesUnder(engineSource() + "/core/engine") + changed_.keys();
        for (const QString& path : sourcesUnder(root_ + "/lib"))
            if (const QString relative = path.mid(root_.size() + 1); isPartOfCompiler(relative))
                sources << relative;
        for (const QString& path : closureOf({}, [&](const QString& each) {
                 return each.isEmpty() ? sources : directlyIncludedBy(each);
             }))
            for (const QString& included : directlyIncludedBy(path))
                includers_[included] << path;
    }
    QStringList all = closureOf(header, [&](const QString& each) { return includers_.value(each); });
    all.removeIf(std::not_fn(isSource));
    return all;
}

} // namespace lanescope::builds
