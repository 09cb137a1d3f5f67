#include "core/client/session/profile_run.h"

#include "core/model/failure_wording.h"
#include "core/model/step_selector.h"

#include <QEventLoop>
#include <QtConcurrentRun>

namespace lanescope {

ProfileRun::ProfileRun(std::optional<Request> baseline, Request request, TimeLimit limit) : limit_(limit) {
    connect(&summation_, &QFutureWatcherBase::finished, this, [this] {
        reports_[side_] = summation_.future().takeResult();
        if (side_ == Side::After)
            return finish();
        patched_.input = reports_.before->profile->input;
        patched_.choosesInput = false;
        start(Side::After, std::move(patched_));
    });
    if (!baseline) {
        start(Side::After, std::move(request));
        return;
    }
    patched_ = std::move(request);
    start(Side::Before, std::move(*baseline));
}

void ProfileRun::start(Side side, Request request) {
    request.job = Job::Profile;
    request.scope = Scope::Function;
    request.capture = Capture::Selected;
    request.dumps = Dumps::Everything;
    request.options.countsLiveRegisters = false;
    if (request.steps.front() != inputStepName)
        request.steps.emplace_back(claimsStepName);
    side_ = side;
    isTaken_ = false;
    recording_ = std::make_unique<Recording>(request, limit_);
    connect(recording_.get(), &Recording::updated, this, &ProfileRun::takeRecording);
    QMetaObject::invokeMethod(this, &ProfileRun::takeRecording, Qt::QueuedConnection);
}

void ProfileRun::takeRecording() {
    if (recording_->isRunning() || std::exchange(isTaken_, true))
        return;
    const Trace& trace = recording_->trace();
    const FunctionTrace* function = trace.opened() ? &trace.function(trace.opened()->chosen) : nullptr;
    if (!function || !function->profile())
        return finish(trace.failure() ? headline(trace, *trace.failure())
                                      : "the function has no code at this step");
    summation_.setFuture(QtConcurrent::run([own = trace.excerpt(*function)] {
        return std::make_shared<const CostReport>(own, own.functions().front());
    }));
}

void ProfileRun::finish(std::string errorText) {
    errorText_ = std::move(errorText);
    isRunning_ = false;
    Q_EMIT finished();
}

void ProfileRun::wait() {
    QEventLoop loop;
    connect(this, &ProfileRun::finished, &loop, &QEventLoop::quit);
    if (isRunning_)
        loop.exec();
}

} // namespace lanescope
