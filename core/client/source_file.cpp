#include "core/client/source_file.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QSaveFile>

namespace lanescope {
namespace {

constexpr qint64 limitInMiB = 512;
constexpr qint64 limit = limitInMiB << 20;
/// A log has shown what it is by then, however much a build system printed first.
constexpr qint64 headSize = 8 << 20;

bool hasLine(std::string_view text, std::string_view start) {
    return text.starts_with(start) || text.find('\n' + std::string(start)) != std::string_view::npos;
}

bool isLog(std::string_view text) {
    for (std::size_t at = text.find("*** IR Dump "); at != std::string_view::npos;
         at = text.find("*** IR Dump ", at + 1)) {
        const std::string_view lead = text.substr(0, at).substr(text.substr(0, at).rfind('\n') + 1);
        if (lead.empty() || lead == "; " || lead == "# " || lead == "\xEF\xBB\xBF")
            return true;
    }
    return false;
}

/// The content decides before the name does: text is pasted, piped, and attached as .txt.
Source::Kind kindOf(const QString& path, std::string_view text) {
    const auto has = [&](std::string_view sign) { return text.find(sign) != std::string_view::npos; };
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (isLog(text))
        return Source::Kind::Log;
    if (suffix == "cl" || suffix == "hip")
        return suffix == "cl" ? Source::Kind::OpenCl : Source::Kind::Hip;
    if (suffix == "ll" || hasLine(text, "define ") || hasLine(text, "body:") || has("  define ") ||
        has("> define "))
        return Source::Kind::Llvm;
    if (has("__global__") || has("((global))") || has("__device__") || suffix == "cu")
        return Source::Kind::Hip;
    return has("__kernel") || has("kernel void") ? Source::Kind::OpenCl : Source::Kind::Llvm;
}

} // namespace

QByteArray TextForm::encode(QString text) const {
    if (hasCarriageReturns)
        text.replace('\n', "\r\n");
    const auto flags = hasByteOrderMark ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default;
    QStringEncoder encoder(encoding, flags);
    const QByteArray bytes = encoder(text);
    return encoder.hasError() ? text.toUtf8() : bytes;
}

bool isText(const Source& source) {
    return source.bytes.find('\0') == std::string::npos;
}

Source sourceFrom(const QString& path, const QByteArray& content, TextForm* form) {
    const auto marked = QStringConverter::encodingForData(content);
    Source source{path.toStdString(),
                  (marked ? QString(QStringDecoder(*marked)(content)).toUtf8() : content).toStdString()};
    if (!isText(source))
        return source;
    std::string& text = source.bytes;
    if (text.find('\x1b') != std::string::npos) // copied from a terminal, with its colours
        text = QString::fromStdString(text).remove(QRegularExpression("\x1b\\[[0-9;]*[mK]")).toStdString();
    if (text.find('\n') == std::string::npos)
        std::ranges::replace(text, '\r', '\n');
    const bool hasCarriageReturns = text.find('\r') != std::string::npos && std::erase(text, '\r') > 0;
    if (!text.ends_with('\n')) // YAML drops a last line that has no end
        text += '\n';
    if (form)
        *form = {marked.value_or(content.isValidUtf8() ? QStringConverter::Utf8 : QStringConverter::Latin1),
                 marked.has_value(), hasCarriageReturns};
    source.kind = kindOf(path, std::string_view(text).substr(0, headSize));
    return source;
}

std::variant<Source, Failure> readSource(const QString& path, TextForm* form) {
    const auto refuse = [&](const QString& why) {
        return Failure{.message = QString("cannot read %1: %2").arg(path, why).toStdString()};
    };
    if (QFileInfo(path).isDir())
        return refuse("it is a folder");
    QFile file(path);
    if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        return refuse(file.errorString());
    if (path != "-" && file.size() > headSize && isLog(file.peek(headSize).toStdString()))
        return Source{path.toStdString(), {}, Source::Kind::Log};

    QByteArray content;
    // A pipe does not tell its size, so the limit is also checked along the way.
    while (std::max(file.size(), static_cast<qint64>(content.size())) <= limit) {
        const QByteArray piece = file.read(1 << 18);
        if (file.error() != QFile::NoError)
            return refuse(file.errorString());
        if (piece.isEmpty())
            return sourceFrom(path, content, form);
        content += piece;
    }
    return refuse(QString("it is larger than the limit of %1 MiB").arg(limitInMiB));
}

QStringList filesUnder(const QString& path) {
    if (!QFileInfo(path).isDir())
        return {path};
    QStringList files;
    for (QDirIterator walk(path, {"*.ll", "*.bc", "*.mir", "*.cl", "*.hip"}, QDir::Files,
                           QDirIterator::Subdirectories);
         walk.hasNext();)
        files << walk.next();
    files.sort();
    return files;
}

std::optional<QString> saveFile(const QString& path, const QByteArray& content) {
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(content) == content.size() && file.commit())
        return std::nullopt;
    return QString("cannot write %1: %2").arg(path, file.errorString());
}

} // namespace lanescope
