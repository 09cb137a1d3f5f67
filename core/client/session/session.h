// The open file and the recordings of it. The whole module is recorded once; until that run has got
// through the function in view, a second engine compiles that function alone so that it can be shown.
#pragma once

#include "core/client/builds/source_watcher.h"
#include "core/client/session/preview.h"
#include "core/client/session/source_file.h"

#include <QElapsedTimer>

namespace lanescope {

/// A function's steps together with the trace that names their passes. Valid until the next `updated`.
struct Steps {
    const Trace* trace = nullptr;
    const FunctionTrace* function = nullptr;
    bool isPreview = false;
    bool mayGrow = false;

    int count() const { return function ? function->stepCount() : 0; }
    const PassInfo& pass(int step) const { return trace->pass(*function, step); }
};

class Session : public QObject {
    Q_OBJECT

public:
    /// Of the latest text, beside the one on show.
    enum class State : std::uint8_t {
        Closed,      ///< Nothing has been opened.
        Showing,     ///< The latest text is the one on show. Its recording may still be running.
        Recompiling, ///< It was edited or read again, and has yet to open; then it replaces the one on show.
        Rejected,    ///< It did not open, so the earlier text stays on show.
    };

    Session();
    State state() const { return state_; }
    void setTimeLimit(TimeLimit limit) { limit_ = limit; }
    /// An empty `function` chooses the first kernel.
    void open(const QString& path, const Options& options, const std::string& function = {});
    /// Text that has no file.
    void openText(const QString& text, const Options& options, const QString& name = "Pasted text");
    void openSource(Source source, const Options& options, const std::string& function);
    /// Reads the file and any patch again, and stays with the function if it is still there.
    void reload();
    /// Compiles this in place of the file's content. What is on show stays until the new text has opened.
    void edit(const QString& text);
    /// The text is now in this file.
    void savedAs(const QString& path);
    void setOptions(const Options& options);
    void setFunction(const std::string& name);
    void cancel();
    /// For listeners that connected after the file was opened.
    void repeatUpdate();

    /// Empty for text that has no file, and "-" for standard input.
    const QString& path() const { return path_; }
    /// That under which the text on show was compiled.
    const std::string& shownPath() const { return request_.source.path; }
    /// The latest text, even if it is broken.
    const Source& source() const { return source_; }
    const TextForm& textForm() const { return form_; }
    /// The recording of the latest text while that has not opened; else null.
    const Recording* attempt() const { return attempt_.get(); }
    /// Nothing is being compiled.
    bool isIdle() const;
    /// For a further question about the function in view.
    Request requestFor(Job job) const;
    TimeLimit timeLimit() const { return limit_; }
    const Options& options() const { return request_.options; }
    /// The run over the whole module; null until a file is opened.
    const Recording* recording() const { return whole_.get(); }
    Steps steps() const;

Q_SIGNALS:
    /// Recording starts afresh, for another file or with other options.
    void restarted(bool anotherFile);
    /// Another function, or another file, is in view.
    void functionChanged();
    void updated();
    /// Another text was opened or read again.
    void sourceReplaced();

private:
    void enter(State state);
    void read();
    std::unique_ptr<Recording> recordSource() const;
    void start(bool anotherFile);
    void watchPatch();
    void attemptSource();
    void attemptUpdated();
    void adopt(std::unique_ptr<Recording> recording, bool anotherFile);
    bool recordsOneFunction() const;
    Request wholeRequest() const;
    void startPreview();
    void wholeUpdated();
    Steps stepsIn(const Recording* recording) const;

    State state_ = State::Closed;
    QString path_;
    Source source_;
    TextForm form_;
    /// Its source is the one on show, and once clang has compiled that, the IR.
    Request request_;
    std::optional<Failure> unreadable_;
    TimeLimit limit_;
    /// As LLVM prints it. Empty until the engine has chosen.
    std::string function_;
    std::unique_ptr<Recording> whole_;
    std::unique_ptr<Recording> attempt_;
    std::unique_ptr<SourceWatcher> patchWatcher_;
    QElapsedTimer sinceAttempt_;
    Preview preview_;
};

} // namespace lanescope
