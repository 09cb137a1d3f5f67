#include "views/state/document.h"

#include "core/client/session/files.h"

#include <QFileInfo>
#include <QPlainTextDocumentLayout>
#include <QTextCursor>

namespace lanescope {
namespace {

constexpr std::size_t maxEditableBytes = 16 << 20;
constexpr int typingMilliseconds = 30;
/// Programs write a file in several goes.
constexpr int settlingMilliseconds = 120;
constexpr int searchingMilliseconds = 500;

QString decoded(const QByteArray& bytes) {
    return bytes.isValidUtf8() ? QString::fromUtf8(bytes) : QString::fromLatin1(bytes);
}

std::pair<QDateTime, qint64> stampOf(const QString& path) {
    const QFileInfo file(path);
    return {file.lastModified(), file.size()};
}

} // namespace

Document::Document(Session& session) : session_(session) {
    text_.setDocumentLayout(new QPlainTextDocumentLayout(&text_));
    for (const auto& [timer, interval] : {std::pair(&typing_, typingMilliseconds),
                                          {&settling_, settlingMilliseconds},
                                          {&searching_, searchingMilliseconds}}) {
        timer->setSingleShot(true);
        timer->setInterval(interval);
    }
    connect(&text_, &QTextDocument::contentsChanged, &typing_, qOverload<>(&QTimer::start));
    connect(&text_, &QTextDocument::modificationChanged, this, &Document::stateChanged);
    connect(&typing_, &QTimer::timeout, this, &Document::compile);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (stampOf(session_.path()) != stamp_)
            settling_.start();
    });
    connect(&settling_, &QTimer::timeout, this, &Document::followFile);
    connect(&searching_, &QTimer::timeout, &settling_,
            [this] { QFileInfo::exists(session_.path()) ? settling_.start() : followFile(); });
    connect(&session, &Session::sourceReplaced, this, [this] {
        watch();
        takeSource(hasFile() && filledFrom_ == session_.path());
    });
}

QTextDocument& Document::text() {
    if (!isFilled_) {
        isFilled_ = true;
        takeSource(false);
    }
    return text_;
}

bool Document::isSourceOf(const FunctionInfo& function) const {
    const Source& source = session_.source();
    return (source.needsClang() || source.kind == Source::Kind::Assembly) &&
           QFileInfo(QString::fromStdString(session_.shownPath())).fileName().toStdString() ==
               function.sourceFile;
}

QString Document::whyNotEditable() const {
    const Source& source = session_.source();
    if (source.path.empty())
        return "Nothing is open.";
    if (source.kind == Source::Kind::Log)
        return "A log cannot be edited.";
    if (!isText(source))
        return "This file is not text.";
    if (source.bytes.size() > maxEditableBytes)
        return "The file is larger than the editor's limit of 16 MiB.";
    return {};
}

// toPlainText would turn no-break spaces into plain ones.
QString Document::plainText() const {
    return text_.toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void Document::takeSource(bool isUndoable) {
    isOvertaken_ = false;
    if (isFilled_) {
        const QByteArray bytes =
            whyNotEditable().isEmpty() ? QByteArray::fromStdString(session_.source().bytes) : "";
        compiled_ = decoded(bytes);
        filledFrom_ = session_.path();
        if (const QString old = isUndoable ? plainText() : ""; !isUndoable) {
            text_.setPlainText(compiled_);
        } else if (old != compiled_) {
            // Only from where they differ, so that the cursor keeps its place if it can.
            const auto same = std::ranges::mismatch(old, std::as_const(compiled_)).in1 - old.begin();
            QTextCursor rest(&text_);
            rest.setPosition(static_cast<int>(same));
            rest.movePosition(QTextCursor::End, QTextCursor::KeepAnchor);
            rest.insertText(compiled_.sliced(same));
        }
        text_.setModified(false);
        compiled_ = plainText();
    }
    Q_EMIT stateChanged();
}

void Document::compile() {
    const QString text = plainText();
    if (!isFilled_ || !whyNotEditable().isEmpty() || compiled_ == text)
        return;
    compiled_ = text;
    session_.edit(text);
}

void Document::watch() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
        watcher_.removePaths(watched);
    stamp_ = stampOf(session_.path());
    // Editors save by putting another file in its place, which only the folder sees.
    if (const QFileInfo file(session_.path()); hasFile() && file.isFile())
        watcher_.addPaths({file.absoluteFilePath(), file.absolutePath()});
}

void Document::followFile() {
    // A clean build takes the folder away too, and the watch with it.
    if (hasFile() && !QFileInfo::exists(session_.path()))
        return searching_.start();
    if (!hasFile() || !QFileInfo(session_.path()).isFile() || stampOf(session_.path()) == stamp_)
        return;
    if (!isModified())
        return session_.reload();
    watch();
    isOvertaken_ = true;
    Q_EMIT overtaken();
}

QString Document::stamp() const {
    return isOvertaken_ ? "" : QString("%1 %2").arg(stamp_.first.toMSecsSinceEpoch()).arg(stamp_.second);
}

void Document::resumeEdits(const Source& edited, const QString& earlierStamp) {
    QTextCursor all(&text());
    all.select(QTextCursor::Document);
    all.insertText(decoded(QByteArray::fromStdString(edited.bytes)));
    compile();
    if (hasFile() && stamp() != earlierStamp) {
        isOvertaken_ = true;
        Q_EMIT overtaken();
    }
}

std::optional<QString> Document::saveAs(const QString& path) {
    text();
    compile();
    if (auto problem = saveFile(path, session_.textForm().encode(plainText())))
        return problem;
    session_.savedAs(filledFrom_ = path);
    watch();
    isOvertaken_ = false;
    text_.setModified(false);
    Q_EMIT stateChanged();
    return std::nullopt;
}

} // namespace lanescope
