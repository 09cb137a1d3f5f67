#include "core/client/workspace/enclosures.h"

#include "core/client/builds/workshop.h"
#include "core/client/session/qt_text.h"
#include "core/client/session/source_file.h"
#include "core/client/workspace/included_headers.h"

#include <QDir>
#include <QRegularExpression>

namespace lanescope {
namespace {

constexpr int keptFolders = 64;

QString absolute(const QString& path) {
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

/// Calls `change` on each folder of headers and each forced header, and takes what it returns.
template <typename Change>
void changePaths(std::vector<std::string>& flags, const Change& change) {
    for (std::size_t at = 0; at < flags.size(); ++at)
        if (flags[at].starts_with("-I") && flags[at].size() > 2)
            flags[at] = "-I" + change(toQt(flags[at].substr(2)), true).toStdString();
        else if (at >= 2 && flags[at - 2] == "-include" && flags[at - 1] == "-Xclang")
            flags[at] = change(toQt(flags[at]), false).toStdString();
}

QString commonFolder(const QStringList& paths) {
    QString folder = QFileInfo(paths.front()).path();
    while (folder != "/" && !std::ranges::all_of(paths, [&](const QString& path) {
               return (path + '/').startsWith(folder + '/');
           }))
        folder = QFileInfo(folder).path();
    return folder;
}

QByteArray contentToEnclose(const QString& path) {
    if (QFileInfo(path).size() > maxWorkspaceMiB << 20)
        throw tooLargeError();
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        throw WorkspaceError("it needs " + path + ", which cannot be read");
    return file.readAll();
}

/// Text goes line by line, so that it can be read and compared where the file is attached.
QJsonValue encoded(const QByteArray& content) {
    const QString text = QString::fromUtf8(content);
    if (content.contains('\0') || text.toUtf8() != content)
        return QString::fromLatin1(content.toBase64());
    return QJsonArray::fromStringList(text.split('\n'));
}

QByteArray decoded(const QString& name, const QJsonValue& value) {
    if (value.isArray()) {
        QByteArrayList lines;
        for (const auto& line : value.toArray())
            lines << line.toString().toUtf8();
        return lines.join('\n');
    }
    const auto bytes =
        QByteArray::fromBase64Encoding(value.toString().toLatin1(), QByteArray::AbortOnBase64DecodingErrors);
    if (!value.isString() || !bytes)
        throw WorkspaceError("its file " + name + " is damaged");
    return *bytes;
}

} // namespace

WorkspaceError tooLargeError() {
    return WorkspaceError(QString("it would be larger than the limit of %1 MiB").arg(maxWorkspaceMiB));
}

QString Packer::enclose(const std::map<QString, QByteArray>& files) {
    const auto [found, isNew] = folders_.try_emplace(files, QString::number(folders_.size() + 1));
    for (const auto& [name, content] : isNew ? files : std::map<QString, QByteArray>()) {
        bytes_ += content.size();
        if (bytes_ > maxWorkspaceMiB << 20)
            throw tooLargeError();
        files_[found->second + '/' + name] = encoded(content);
    }
    return found->second;
}

std::pair<QString, Options> Packer::pack(const SavedKernel& kernel) {
    const Source& source = *kernel.source;
    const QString path = absolute(source.path == "-" ? "Standard input" : toQt(source.path));
    const bool staysInFile = source.kind == Source::Kind::Log && source.bytes.empty();
    const QByteArray text =
        staysInFile && !keepsPaths_ ? contentToEnclose(path) : QByteArray::fromStdString(source.bytes);
    if (keepsPaths_)
        return {enclose({{"kernel", text}}) + "/kernel", kernel.options};

    Options options = kernel.withBuildFlags.value_or(kernel.options);
    for (std::string* each : {&options.llvm, &options.llvmSource, &options.patch, &options.clang})
        if (QFileInfo::exists(toQt(*each)))
            *each = absolute(toQt(*each)).toStdString();
    QStringList folders;
    QStringList forced;
    changePaths(options.clangFlags, [&](const QString& each, bool isFolder) {
        return (isFolder ? folders : forced).emplace_back(absolute(each));
    });
    std::map<QString, QByteArray> found;
    if (source.needsClang())
        found = includedHeaders(path, text, folders, forced);
    found[path] = text;
    // Triton names the processor and the workgroup in a file beside its dump.
    if (const QString metadata =
            QString(path).replace(QRegularExpression(R"(\.(llir|amdgcn|hsaco)$)"), ".json");
        metadata != path && QFileInfo(metadata).isFile())
        found[metadata] = contentToEnclose(metadata);
    QStringList paths{path};
    for (const auto& [each, content] : found)
        paths << each;
    const auto isUsed = [paths](const QString& each) {
        return std::ranges::any_of(paths, [&](const QString& file) { return file.startsWith(each + '/'); });
    };
    for (const QString& each : folders)
        if (isUsed(each))
            paths << each + "/.";
    const QDir root(commonFolder(paths));
    std::map<QString, QByteArray> files;
    for (const auto& [each, content] : found)
        files[root.relativeFilePath(each)] = content;
    const QString folder = enclose(files) + '/';
    changePaths(options.clangFlags, [&](const QString& each, bool isFolder) -> QString {
        if (isSystemPath(each))
            return each;
        return !isFolder || isUsed(each) ? QDir::cleanPath(folder + root.relativeFilePath(each)) : "unused";
    });
    std::erase(options.clangFlags, "-Iunused");
    return {folder + root.relativeFilePath(path), options};
}

WaveInput Packer::pack(WaveInput input) {
    for (Argument& argument : input.arguments)
        if (!keepsPaths_ && argument.value.starts_with('@')) {
            const QFileInfo file(toQt(argument.value.substr(1)));
            const QString folder = enclose({{file.fileName(), contentToEnclose(file.filePath())}});
            argument.value = QString('@' + folder + '/' + file.fileName()).toStdString();
        }
    return input;
}

Unpacker::Unpacker(const QJsonObject& files, bool keepsPaths) : keepsPaths_(keepsPaths) {
    QByteArrayList identity;
    for (auto file = files.begin(); file != files.end(); ++file) {
        const QStringList parts = file.key().split('/');
        if (parts.contains("") || parts.contains("..") || parts.contains(".") ||
            file.key().contains(QChar(0)))
            throw WorkspaceError("its file " + file.key() + " would lie outside it");
        identity << file.key().toUtf8() << (files_[file.key()] = decoded(file.key(), file.value()));
    }
    if (keepsPaths_)
        return;
    builds::CacheEntry::keepLatest("workspaces", keptFolders);
    folder_ = builds::CacheEntry::folderFor("workspaces", identity);
    const builds::CacheEntry entry(folder_, {});
    for (const auto& [name, content] : files_)
        if (!QFileInfo::exists(entry.path(name)) || builds::contentOf(entry.path(name)) != content)
            builds::writeFile(entry.path(name), content);
}

QString Unpacker::pathOf(const QString& name) const {
    if (!files_.contains(name))
        throw WorkspaceError("it names the file '" + name + "', which it does not hold");
    return folder_ + '/' + name;
}

std::shared_ptr<const Source> Unpacker::kernel(const QString& name, const QString& ownPath) {
    const QString path = pathOf(name);
    std::shared_ptr<const Source>& source = kernels_[name + ownPath];
    if (!source)
        source = std::make_shared<const Source>(sourceFrom(keepsPaths_ ? ownPath : path, files_.at(name)));
    return source;
}

Options Unpacker::unpack(Options options) const {
    if (!keepsPaths_)
        changePaths(options.clangFlags,
                    [&](const QString& each, bool) { return QDir(folder_).filePath(each); });
    return options;
}

WaveInput Unpacker::unpack(WaveInput input) const {
    for (Argument& argument : input.arguments)
        if (!keepsPaths_ && argument.value.starts_with('@'))
            argument.value = '@' + pathOf(toQt(argument.value.substr(1))).toStdString();
    return input;
}

} // namespace lanescope
