#include "core/client/session/file_check.h"

#include "core/client/session/in_parallel.h"
#include "core/model/failure_verdict.h"
#include "core/model/failure_wording.h"
#include "core/model/wording.h"

#include <QPointer>

namespace lanescope {
namespace {

/// It stands if it is clean, or if the check is cut short before all steps have been printed.
Verdict verdictOnFewDumps(Verdict verdict, bool isDone) {
    if (!isDone || !verdict.findings.empty())
        return {.inconclusiveReason = "the check ended before that build had printed each step"};
    verdict.notes.emplace_back(
        "that build was compared only before and after instruction selection, and in the assembly; "
        "--every-step compares each step");
    return verdict;
}

} // namespace

FileCheck::FileCheck(Request request, TimeLimit limit, Capture capture)
    : request_(std::move(request)), limit_(limit) {
    request_.job = Job::Check;
    request_.capture = capture;
    request_.scope = request_.function.empty() ? Scope::Module : Scope::Function;
    if (capture == Capture::Nothing)
        request_.dumps = Dumps::Checkpoints;
    start({});
}

void FileCheck::start(std::vector<std::string> group) {
    if (!group.empty()) // something is wrong with these
        request_.dumps = Dumps::Everything;
    request_.group = std::move(group);
    recording_ = std::make_unique<Recording>(request_, limit_);
    // Queued, because the next recording replaces this one.
    const auto follow = [this, recording = QPointer(recording_.get())] {
        if (recording && recording == recording_.get() && running_)
            recording->isRunning() ? Q_EMIT progressed() : collect();
    };
    connect(recording_.get(), &Recording::updated, this, follow, Qt::QueuedConnection);
    QMetaObject::invokeMethod(this, follow, Qt::QueuedConnection);
}

void FileCheck::wait() {
    QEventLoop loop;
    while (running_)
        loop.processEvents(QEventLoop::WaitForMoreEvents);
}

void FileCheck::store(CheckedFunction checked) {
    const auto [position, isNew] = positions_.try_emplace(checked.function.name, results_.size());
    (isNew ? results_.emplace_back() : results_[position->second]) = std::move(checked);
}

void FileCheck::collect() {
    const Trace& trace = recording_->trace();
    const auto& failure = trace.failure();
    std::vector<const FunctionTrace*> subjects;
    for (const FunctionTrace& function : trace.functions())
        if (function.verdict())
            subjects.push_back(&function);
    if (failure && failure->kind == Failure::Kind::Killed)
        interruption_ = describe(trace, *failure);
    if (failure && (subjects.empty() || failure->kind == Failure::Kind::BadInput)) {
        inputError_ = describe(trace, *failure);
        results_.clear();
        groups_.clear();
        subjects.clear();
    }

    const FunctionTrace* culprit =
        failure && failure->during.function ? &trace.function(*failure->during.function) : nullptr;
    const bool isFinal = failure && (failure->kind == Failure::Kind::Cancelled ||
                                     (failure->kind == Failure::Kind::Timeout && limit_.total));
    const bool hadFewDumps = trace.opened() && trace.opened()->dumps == Dumps::Checkpoints;
    std::vector<std::string> others;
    const auto kept = request_.capture == Capture::Nothing ? nullptr : std::make_shared<const Trace>(trace);
    for (const FunctionTrace* function : subjects) {
        // A function that the pipeline was through with before the failure has nothing to do with it.
        const bool isDone = !failure || (function != culprit && function->verdict()->isFinal &&
                                         function->isComplete() && !trace.isFinished());
        const bool isBlamed = !isDone && (function == culprit || subjects.size() == 1 || isFinal);
        if (hadFewDumps) {
            store({function->info(), verdictOnFewDumps(*function->verdict(), isDone), kept});
            if (!isDone || results_.back().verdict.kind() != Verdict::Kind::Clean)
                others.push_back(function->info().name);
            continue;
        }
        store({function->info(), isBlamed ? verdictAfter(*failure, trace, *function) : *function->verdict(),
               kept});
        if (!isDone && !isBlamed)
            others.push_back(function->info().name);
    }
    // If nobody could be blamed, halving finds those that bring the failure about.
    if (others.size() == subjects.size() && others.size() > 1 && !hadFewDumps) {
        groups_.emplace_back(others.begin() + std::ssize(others) / 2, others.end());
        others.resize(others.size() / 2);
    }
    if (!others.empty())
        groups_.push_back(std::move(others));
    if (groups_.empty() || isFinal) {
        running_ = false;
        return Q_EMIT finished();
    }
    start(std::move(groups_.front()));
    groups_.pop_front();
}

void checkAll(const std::function<std::optional<Request>()>& next, TimeLimit limit,
              const std::function<void(const FileCheck&)>& report) {
    runInParallel<FileCheck>(
        [&] {
            std::optional<Request> request = next();
            return request ? std::make_unique<FileCheck>(std::move(*request), limit) : nullptr;
        },
        // One more than there are cores fills the gaps, in which an engine ends and the next one starts.
        report, QThread::idealThreadCount() + 1);
}

} // namespace lanescope
