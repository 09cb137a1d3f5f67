// One run of the engine, in a child process, and all that it has reported. However the process ends,
// the steps so far stay and `trace().failure()` says why.
#pragma once

#include "core/client/builds/engine_preparation.h"
#include "core/model/trace.h"
#include "core/model/wire.h"

#include <QObject>
#include <QProcess>
#include <QStringDecoder>
#include <QTimer>

namespace lanescope {

struct TimeLimit {
    /// For the whole run. Without it, only a single pass that takes `onePass` is given up on.
    std::optional<std::chrono::milliseconds> total;
    std::chrono::milliseconds onePass = std::chrono::minutes(2);
};

class Recording : public QObject {
    Q_OBJECT

public:
    explicit Recording(const Request& request, TimeLimit limit = {});
    /// A recording that could not even start.
    explicit Recording(Failure failure);
    ~Recording() override;

    const Trace& trace() const { return trace_; }
    /// What LLVM wrote to standard error.
    const QString& log() const { return log_; }
    bool isRunning() const { return running_; }
    /// What is being done to make its engine; empty once that runs.
    QString preparing() const;

    void cancel();
    /// Counts from now.
    void setTimeLimit(TimeLimit limit);
    /// Lets other work go first where cores are short.
    void giveWay();
    /// Runs an event loop until the recording has ended.
    void wait();

Q_SIGNALS:
    /// More has arrived, or the recording has ended.
    void updated();

private:
    void start(Request request);
    void readEvents();
    void readLog();
    void stop(Failure::Kind kind, const std::string& message);
    void processEnded();
    void end();

    Trace trace_;
    QString log_;
    QStringDecoder logDecoder_{QStringConverter::Utf8}; ///< A character may arrive in two pieces.
    TimeLimit limit_;
    std::shared_ptr<EnginePreparation> preparation_;
    wire::EventReader reader_;
    QProcess* process_ = nullptr;
    QTimer timer_;
    bool running_ = false;
};

} // namespace lanescope
