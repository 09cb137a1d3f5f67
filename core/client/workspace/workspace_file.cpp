#include "core/client/workspace/workspace_file.h"

#include "core/client/session/files.h"
#include "core/client/workspace/view_json.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QStringDecoder>

namespace lanescope {
namespace {

constexpr int formatVersion = 1;
constexpr const char* versionKey = "lanescope_workspace";

QJsonObject documentIn(const QString& path) {
    QFile file(path);
    if (QFileInfo::exists(path) && !QFileInfo(path).isFile())
        throw WorkspaceError("it is not a file");
    if (!file.open(QIODevice::ReadOnly))
        throw WorkspaceError(file.errorString());
    if (file.size() > maxWorkspaceMiB << 20)
        throw WorkspaceError(QString("it is larger than the limit of %1 MiB").arg(maxWorkspaceMiB));
    const QByteArray content = file.readAll();
    const auto encoding = QStringConverter::encodingForData(content);
    QJsonParseError error;
    const QJsonObject json =
        QJsonDocument::fromJson(encoding ? QString(QStringDecoder(*encoding)(content)).toUtf8() : content,
                                &error)
            .object();
    if (error.error != QJsonParseError::NoError)
        throw WorkspaceError(QString("it is cut short or damaged, at byte %1: ").arg(error.offset) +
                             error.errorString());
    const int version = json[versionKey].toInt();
    if (version < 1)
        throw WorkspaceError("it is not a workspace of Lanescope");
    if (version > formatVersion)
        throw WorkspaceError(QString("it has format version %1, and this Lanescope reads up to %2")
                                 .arg(version)
                                 .arg(formatVersion));
    return json;
}

/// A drawing is thousands of numbers, so it stays on one line.
QString oneLine(const QJsonArray& drawing) {
    return QString::fromUtf8(QJsonDocument(drawing).toJson(QJsonDocument::Compact));
}

} // namespace

std::expected<SavedWorkspace, QString> readWorkspace(const QString& path, Author author) try {
    const QJsonObject json = documentIn(path);
    const bool keepsPaths = author == Author::ThisWindow;
    Unpacker unpacker(json["files"].toObject(), keepsPaths);
    SavedWorkspace workspace{viewFrom(json["view"].toObject(), unpacker, keepsPaths)};
    for (const QJsonValue slide : json["slides"].toArray())
        workspace.slides.push_back({slide["title"].toString(),
                                    viewFrom(slide["view"].toObject(), unpacker, keepsPaths),
                                    QJsonDocument::fromJson(slide["drawing"].toString().toUtf8()).array()});
    if (const QJsonValue origin = json["origin"]; keepsPaths)
        workspace.origin = {origin["path"].toString(), origin["edits"].toBool(), origin["slides"].toBool(),
                            origin["stamp"].toString()};
    return workspace;
} catch (const std::runtime_error& error) {
    return std::unexpected("cannot read " + path + ": " + error.what());
}

std::optional<QString> writeWorkspace(const QString& path, const SavedWorkspace& workspace) try {
    const bool keepsPaths = workspace.origin.has_value();
    Packer packer(keepsPaths);
    QJsonObject json{{versionKey, formatVersion}, {"view", toJson(workspace.view, packer, keepsPaths)}};
    QJsonArray slides;
    for (const auto& [title, view, drawing] : workspace.slides)
        slides.append(QJsonObject{
            {"title", title}, {"view", toJson(view, packer, keepsPaths)}, {"drawing", oneLine(drawing)}});
    json["slides"] = slides;
    json["files"] = packer.files();
    if (const auto& origin = workspace.origin)
        json["origin"] = QJsonObject{{"path", origin->path},
                                     {"edits", origin->hasEdits},
                                     {"slides", origin->hasNewSlides},
                                     {"stamp", origin->stamp}};
    const QByteArray content = QJsonDocument(json).toJson();
    if (content.size() > maxWorkspaceMiB << 20)
        throw tooLargeError();
    return saveFile(path, content);
} catch (const WorkspaceError& error) {
    return "cannot write " + path + ": " + error.what();
}

} // namespace lanescope
