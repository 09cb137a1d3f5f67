#include "core/client/session/recording.h"

#include "core/client/session/qt_text.h"

#include <QEventLoop>
#include <QFile>

#include <csignal>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace lanescope {
namespace {

constexpr qsizetype logLimit = 4 << 20;
constexpr qsizetype explanationLines = 16;

std::string inSeconds(std::chrono::milliseconds time) {
    return QString::number(std::chrono::duration<double>(time).count()).toStdString() + " s";
}

} // namespace

Recording::Recording(const Request& request, TimeLimit limit)
    : limit_(limit), preparation_(EnginePreparation::of(request.options)), process_(new QProcess),
      running_(true) {
    connect(process_, &QProcess::readyReadStandardOutput, this, &Recording::readEvents);
    connect(process_, &QProcess::readyReadStandardError, this, &Recording::readLog);
    connect(process_, &QProcess::finished, this, &Recording::processEnded);
    connect(process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            stop(Failure::Kind::BadInput, QString("cannot start %1: %2")
                                              .arg(process_->program(), process_->errorString())
                                              .toStdString());
    });
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, [this, build = request.options.llvm] {
        std::string message = limit_.total ? "The time limit of " + inSeconds(*limit_.total) + " ran out."
                                           : "The pass had not ended after " + inSeconds(limit_.onePass) +
                                                 ". --timeout sets another limit.";
        if (!build.empty() && trace_.progress().runs == 0)
            message += " The build " + build + " had not begun a pass.";
        stop(Failure::Kind::Timeout, message);
    });
    if (preparation_->engine()) {
        start(request);
        return;
    }
    connect(preparation_.get(), &EnginePreparation::updated, this, [this, request] {
        if (running_ && preparation_->engine())
            start(request);
        Q_EMIT updated();
    });
}

void Recording::start(Request request) {
    const EnginePreparation::Engine& engine = *preparation_->engine();
    if (!engine.error.empty())
        return stop(Failure::Kind::BadInput, engine.error);
    setTimeLimit(limit_);
    request.linksBuild = engine.linksBuild;

    // A file in memory, because a pipe would only be filled once the event loop runs.
    QFile input;
    const std::string bytes = wire::pack(request);
    if (!input.open(memfd_create("lanescope-request", MFD_CLOEXEC), QIODevice::ReadWrite,
                    QFile::AutoCloseHandle) ||
        input.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes) || !input.seek(0))
        return stop(Failure::Kind::BadInput,
                    "cannot hand the input to the engine: " + input.errorString().toStdString());
    process_->setChildProcessModifier([descriptor = input.handle()] { dup2(descriptor, STDIN_FILENO); });
    process_->start(engine.program, {});
}

QString Recording::preparing() const {
    return running_ && !preparation_->engine() ? preparation_->activity() : "";
}

Recording::Recording(Failure failure) {
    trace_.apply(std::move(failure));
}

Recording::~Recording() {
    end();
}

void Recording::cancel() {
    stop(Failure::Kind::Cancelled, "");
}

void Recording::giveWay() {
    constexpr int niceness = 8;
    if (process_ && process_->processId() != 0)
        setpriority(PRIO_PROCESS, process_->processId(), niceness);
}

void Recording::wait() {
    QEventLoop loop;
    while (running_)
        loop.processEvents(QEventLoop::WaitForMoreEvents);
}

void Recording::setTimeLimit(TimeLimit limit) {
    limit_ = limit;
    if (running_ && preparation_->engine())
        timer_.start(limit_.total.value_or(limit_.onePass));
}

void Recording::readEvents() {
    const std::uint32_t runs = trace_.progress().runs;
    const QByteArray bytes = process_->readAllStandardOutput();
    try {
        for (Event& event : reader_.feed({bytes.data(), static_cast<std::size_t>(bytes.size())})) {
            if (auto* opened = std::get_if<Opened>(&event))
                opened->notes.append_range(fromQt(preparation_->engine()->notes));
            trace_.apply(std::move(event));
        }
    } catch (const wire::Malformed& error) {
        return stop(Failure::Kind::BadInput, std::string("cannot understand the engine: ") + error.what());
    }
    if (!limit_.total && trace_.progress().runs != runs)
        timer_.start();
    // All is said; there is no need to wait while the system clears the process away.
    if (trace_.isFinished() && !trace_.failure())
        end();
    Q_EMIT updated();
}

void Recording::readLog() {
    log_ += QString(logDecoder_(process_->readAllStandardError()));
    if (log_.size() > 2 * logLimit)
        log_ = "[earlier output dropped]\n" + log_.last(logLimit);
}

void Recording::stop(Failure::Kind kind, const std::string& message) {
    if (!running_)
        return;
    trace_.apply(Failure{.kind = kind, .message = message, .during = trace_.progress()});
    end();
    Q_EMIT updated();
}

void Recording::processEnded() {
    if (!trace_.isFinished()) {
        const bool killed = process_->exitStatus() == QProcess::CrashExit;
        trace_.apply(Failure{.kind = killed ? Failure::Kind::Killed : Failure::Kind::Crash,
                             .message = killed ? "The engine was killed, perhaps for want of memory."
                                               : "The engine ended without finishing.",
                             .during = trace_.progress()});
    }
    // Assertions, option parsers and the machine verifier give their reasons only on standard error.
    const auto& failure = trace_.failure();
    const QString said = log_.left(log_.lastIndexOf(QString::fromUtf8(stackTraceHeading))).trimmed();
    if (failure && !said.isEmpty() && !said.contains(QString::fromStdString(failure->message)))
        trace_.explainFailure(said.section('\n', -explanationLines).toStdString());
    end();
    Q_EMIT updated();
}

void Recording::end() {
    running_ = false;
    timer_.stop();
    if (!process_)
        return;
    process_->disconnect(this);
    process_->setReadChannel(QProcess::StandardError);
    process_->waitForReadyRead(0);
    readLog();
    // Destroying a running QProcess would block until it has gone, so it is left to go by itself.
    QProcess* process = std::exchange(process_, nullptr);
    connect(process, &QProcess::finished, process, &QObject::deleteLater);
    if (process->state() == QProcess::NotRunning)
        process->deleteLater();
    if (process->processId() > 0) // with the tools that it has started
        kill(-static_cast<pid_t>(process->processId()), SIGKILL);
    process->kill();
}

} // namespace lanescope
