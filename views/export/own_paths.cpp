#include "views/export/own_paths.h"

#include "core/client/session/qt_text.h"

#include <QDir>
#include <QRegularExpression>

namespace lanescope {
namespace {

QString folderAround(const QString& path) {
    return QFileInfo(QDir::cleanPath(QFileInfo(path).absoluteFilePath())).path();
}

} // namespace

QStringList foldersAround(const Sides<QString>& paths, const Options& options) {
    // Two files of one name have to stay apart.
    QString shared = folderAround(paths.after);
    while (shared != "/" && !(folderAround(paths.before) + '/').startsWith(shared + '/'))
        shared = folderAround(shared);
    QStringList folders = shared == "/" ? QStringList{folderAround(paths.before), folderAround(paths.after)}
                                        : QStringList(shared);
    for (const std::string& path : {options.llvm, options.llvmSource, options.patch, options.clang})
        if (const QFileInfo file(toQt(path)); file.exists())
            folders << folderAround(file.filePath()) << folderAround(file.canonicalFilePath());
    return folders;
}

Report withoutOwnPaths(Report report) {
    static const QRegularExpression common("^/(usr|opt)?(/|$)");
    QStringList folders = report.ownFolders;
    // The outermost goes first, so that the files of a folder keep their places in it.
    std::ranges::sort(folders, {}, &QString::size);
    folders.prepend(QDir::currentPath());
    folders.removeIf([](const QString& each) { return each.contains(common); });
    folders.removeDuplicates();
    if (folders.isEmpty())
        return report;
    for (QString& folder : folders)
        folder = QRegularExpression::escape(folder);
    const QRegularExpression start(R"((?<=^|[\s'"=@(]|-I)()" + folders.join('|') + ")/");
    const auto shorten = [&](std::string& text) { text = toQt(text).remove(start).toStdString(); };
    shorten(report.title);
    for (auto* lines : {&report.versions, &report.commands, &report.problems, &report.inputErrors})
        std::ranges::for_each(*lines, shorten);
    for (Chapter& chapter : report.chapters) {
        std::ranges::for_each(chapter.remarks, shorten);
        std::ranges::for_each(chapter.faults, shorten, &Chapter::Fault::command);
        for (Slide& slide : chapter.slides)
            for (std::string* text : {&slide.command, &slide.picture.captions.before.sideLabel,
                                      &slide.picture.captions.after.sideLabel})
                shorten(*text);
    }
    return report;
}

} // namespace lanescope
