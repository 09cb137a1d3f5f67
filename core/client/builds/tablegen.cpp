#include "core/client/builds/tablegen.h"

#include "core/client/builds/include_graph.h"

#include <QDir>
#include <QRegularExpression>

namespace lanescope::builds {

QString generateHeaders(const QStringList& names, const QString& root, const Kit& kit,
                        const Workshop& workshop) {
    static const QRegularExpression rule(
        R"re(set\(LLVM_TARGET_DEFINITIONS (?<input>\w+\.td)\)|tablegen\(LLVM (?<output>\w+\.inc)(?<flags>[^)]*)\))re");
    static const QRegularExpression flag(R"(-(gen-[\w-]+|combiners=[\w,]+))");
    const QString folder = root + '/' + backEnd;
    QByteArrayList identity{kit.tools.toUtf8(), stampOfFiles(kit.tools, "llvm-tblgen")};
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.td"}, QDir::Files))
        identity << contentOf(file.filePath());
    const CacheEntry entry(CacheEntry::folderFor("tablegen", identity), workshop);

    QList<std::pair<QString, QStringList>> commands;
    QString input;
    for (const QRegularExpressionMatch& match : rule.globalMatch(contentOf(folder + "/CMakeLists.txt"))) {
        input = match.hasCaptured("input") ? match.captured("input") : input;
        const QString output = match.captured("output");
        if (!names.contains(output) || QFileInfo::exists(entry.path(output)))
            continue;
        QStringList words{kit.tools + "/llvm-tblgen", folder + '/' + input, "-I" + folder};
        for (const QString& include : kit.includes)
            words << "-I" + include;
        for (const QRegularExpressionMatch& each : flag.globalMatch(match.captured("flags").remove('"')))
            words << each.captured();
        commands.emplace_back(output, words);
    }
    if (!commands.isEmpty())
        workshop.report("Running TableGen for the back end, once");
    Workshop::inParallel(commands.size(), [&](qsizetype index) {
        writeFile(entry.path(commands.at(index).first), workshop.ask(commands.at(index).second));
    });
    CacheEntry::keepLatest("tablegen", 4);
    return entry.path("");
}

} // namespace lanescope::builds
