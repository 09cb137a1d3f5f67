#include "core/client/session/source_file.h"

#include "core/client/session/files.h"
#include "core/model/source_signs.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace lanescope {
namespace {

constexpr qint64 limitInMiB = 512;
constexpr qint64 limit = limitInMiB << 20;
/// A log has shown what it is by then, however much a build system printed first.
constexpr qint64 headSize = 8 << 20;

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
    return source.kind != Source::Kind::Binary && source.bytes.find('\0') == std::string::npos;
}

QString defaultNameFor(const Source& source) {
    switch (source.kind) {
    case Source::Kind::Hip: return "kernel.hip";
    case Source::Kind::OpenCl: return "kernel.cl";
    case Source::Kind::Assembly: return "kernel.s";
    default: return looksLikeMir(source.bytes) ? "kernel.mir" : "kernel.ll";
    }
}

Source sourceFrom(const QString& path, const QByteArray& content, TextForm* form) {
    if (looksLikeBinary({content.constData(), static_cast<std::size_t>(content.size())}))
        return {path.toStdString(), content.toStdString(), Source::Kind::Binary};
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
    source.kind =
        kindOf(QFileInfo(path).suffix().toLower().toStdString(), std::string_view(text).substr(0, headSize));
    return source;
}

std::variant<Source, Failure> readSource(const QString& given, TextForm* form) {
    const QString path = fileMeantBy(given);
    const auto refuse = [&](const QString& why) {
        return Failure{.message = QString("cannot read %1: %2").arg(path, why).toStdString()};
    };
    if (QFileInfo(path).isDir())
        return refuse(QFileInfo(path).isReadable() ? "it is a folder, and not that of one kernel's dumps"
                                                   : "it is a folder that may not be read");
    QFile file(path.startsWith(':') ? "./" + path : path); // or Qt would look among its resources
    if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        return refuse(path.contains(QChar::ReplacementCharacter) ? "its name is not UTF-8"
                                                                 : file.errorString());
    if (path != "-" && file.size() > headSize && looksLikeLog(file.peek(headSize).toStdString()))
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

} // namespace lanescope
