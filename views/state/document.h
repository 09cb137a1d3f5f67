// The open file's text as the user edits it. It is compiled as they type, and follows the file on disk for as
// long as that loses nothing.
#pragma once

#include "core/client/session/session.h"

#include <QFileSystemWatcher>
#include <QTextDocument>

namespace lanescope {

class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(Session& session);

    /// Filled at the first call, as most files are never edited.
    QTextDocument& text();
    /// Empty where it can be edited.
    QString whyNotEditable() const;
    /// The lines of the function's debug information are lines of this text.
    bool isSourceOf(const FunctionInfo& function) const;
    bool isModified() const { return text_.isModified(); }
    /// Its file has gone, and is being looked for.
    bool isFileMissing() const { return searching_.isActive(); }
    bool hasFile() const { return !session_.path().isEmpty() && session_.path() != "-"; }
    /// The file is no longer the one that the edits started from.
    bool isOvertaken() const { return isOvertaken_; }
    /// An edit has not been handed on yet.
    bool isPending() const { return typing_.isActive() || settling_.isActive(); }

    /// Compiles an edit that is still waiting for the typing to pause.
    void flush() { compile(); }
    /// Its text went into a workspace file.
    void markSaved() { text_.setModified(false); }
    /// Of its file as the edits found it.
    QString stamp() const;
    /// Takes up edits that were begun on the file with this stamp.
    void resumeEdits(const Source& edited, const QString& earlierStamp);
    /// Returns what went wrong, if anything did.
    std::optional<QString> saveAs(const QString& path);

Q_SIGNALS:
    /// Whether it is modified, its name, or whether it can be edited.
    void stateChanged();
    void overtaken();

private:
    QString plainText() const;
    void takeSource(bool isUndoable);
    void compile();
    void watch();
    void followFile();

    Session& session_;
    QTextDocument text_;
    bool isFilled_ = false;
    bool isOvertaken_ = false;
    QString filledFrom_;
    QString compiled_;
    QTimer typing_;
    QTimer settling_;
    QTimer searching_;
    QFileSystemWatcher watcher_;
    std::pair<QDateTime, qint64> stamp_;
};

} // namespace lanescope
