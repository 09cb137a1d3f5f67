// The open file and the recordings of it. The whole module is recorded once; until that run has got
// through the function in view, a second engine compiles that function alone so that it can be shown.
#pragma once

#include "core/client/recording.h"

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
    void setTimeLimit(TimeLimit limit) { limit_ = limit; }
    /// An empty `function` chooses the first kernel.
    void open(const QString& path, const Options& options, const std::string& function = {});
    /// Reads the file again, and stays with the function if it is still there.
    void reload();
    void setOptions(const Options& options);
    void setFunction(const std::string& name);
    void cancel();
    /// For listeners that connected after the file was opened.
    void repeatNews();

    const QString& path() const { return path_; }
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

private:
    void read();
    void start(bool anotherFile);
    void startPreview();
    void wholeUpdated();
    Steps stepsIn(const Recording* recording) const;

    QString path_;
    Request request_;
    std::optional<Failure> unreadable_;
    TimeLimit limit_;
    /// As LLVM prints it. Empty until the engine has chosen.
    std::string function_;
    std::unique_ptr<Recording> whole_;
    std::unique_ptr<Recording> preview_;
    /// Runs before the preview, and takes only the two snapshots of the first picture.
    std::unique_ptr<Recording> glimpse_;
};

} // namespace lanescope
