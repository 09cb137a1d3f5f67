#include "core/client/reduce/reduction.h"

#include "core/client/reduce/lit_test.h"
#include "core/model/failure_wording.h"
#include "core/model/finding_wording.h"
#include "core/model/harm.h"
#include "core/model/invariant.h"
#include "core/model/wording.h"

#include <QEventLoop>

namespace lanescope {
namespace {

struct Found {
    const std::string& function;
    const Finding& finding;
};

std::optional<Found> findingToKeep(const FileCheck& check, const std::string& key) {
    for (const auto& [function, verdict, steps] : check.results())
        for (const bool wantsHarm : {true, false})
            for (const Finding& finding : verdict.findings)
                if ((key.empty() || matchesKey(finding, key)) && isHarmful(finding) == wantsHarm)
                    return Found{function.name, finding};
    return std::nullopt;
}

std::string stopOptionFor(const Finding& finding, const Trace& trace) {
    const FunctionTrace* function = trace.findFunction(finding.function);
    const int step = function && finding.level == Level::Ir ? trace.findStep(*function, finding.step) : none;
    const std::string option = step == none ? "" : trace.pass(*function, step).llcOption;
    return option.starts_with("-stop-after") && finding.kind != Finding::Kind::Crash ? option : "";
}

/// A pipeline of opt's has no output but its last step.
std::string outputOf(const Trace& trace) {
    if (trace.output() || trace.failure())
        return trace.output().value_or("");
    std::string text;
    for (const FunctionTrace& function : trace.functions())
        if (const PackedSnapshot packed = function.stepCount() > 0
                                              ? function.snapshotAfter(function.stepCount() - 1)
                                              : PackedSnapshot()) {
            const Snapshot snapshot = packed.unpack();
            for (const Block& block : snapshot.blocks)
                for (const Instruction& each : block.instructions)
                    text.append("  ").append(snapshot.text(each)) += '\n';
        }
    return text;
}

} // namespace

Reduction::Reduction(Request request, TimeLimit limit, std::string key)
    : request_(std::move(request)), limit_(limit), key_(std::move(key)), check_(request_, limit) {
    connect(&check_, &FileCheck::finished, this, &Reduction::takeVerdict);
}

const std::expected<Reduced, ReductionError>& Reduction::result() const {
    invariant(!isRunning(), "a reduction has ended before its result is read");
    return result_;
}

void Reduction::stop() {
    if (stage_ == Stage::Checking)
        fail("it was stopped before the finding was there");
    else if (stage_ == Stage::Shrinking)
        recording_->cancel();
}

void Reduction::wait() {
    QEventLoop loop;
    while (isRunning())
        loop.processEvents(QEventLoop::WaitForMoreEvents);
}

void Reduction::takeVerdict() {
    if (!isRunning())
        return;
    if (!check_.inputError().empty())
        return fail(check_.inputError(), /*isBadInput=*/true);
    if (request_.source.isFinished() || request_.source.kind == Source::Kind::Log)
        return fail(std::string("only IR, MIR and sources can be reduced, and this is ") +
                        (request_.source.isFinished() ? "finished code" : "a log"),
                    /*isBadInput=*/true);
    const std::optional<Found> found = findingToKeep(check_, key_);
    if (!found)
        return fail("check finds " + (key_.empty() ? "nothing" : "no " + key_) + " in " +
                    request_.source.path + ", so there is nothing to keep");
    opened_ = check_.trace().opened().value();
    stopOption_ = stopOptionFor(found->finding, check_.trace());
    // The reduced file is plain IR, with no RUN line to follow and nothing for clang to do.
    if (check_.trace().compiled())
        request_.source.bytes = *check_.trace().compiled();
    request_.source.kind = Source::Kind::Llvm;
    request_.options = opened_.options;
    request_.options.runLine = 0;
    request_.options.triple = opened_.triple;
    request_.options.processor = opened_.processor;
    request_.function = found->function;
    request_.input = found->finding.input.value_or(request_.input);
    request_.findingKey = key_ = keyOf(found->finding);
    request_.job = Job::Reduce;
    record(Stage::Shrinking, request_);
}

void Reduction::record(Stage stage, const Request& request) {
    stage_ = stage;
    recording_ = std::make_unique<Recording>(request, limit_);
    // Queued, because the next recording replaces this one.
    connect(recording_.get(), &Recording::updated, this, &Reduction::follow, Qt::QueuedConnection);
    QMetaObject::invokeMethod(this, &Reduction::follow, Qt::QueuedConnection);
}

void Reduction::follow() {
    const Trace& trace = recording_->trace();
    if (stage_ == Stage::Shrinking && trace.shrunk()) {
        instructionsAtStart_ = std::max(instructionsAtStart_, trace.shrunk()->instructions);
        Q_EMIT progressed("Reducing " + key_ + ": " + std::to_string(trace.shrunk()->instructions) + " of " +
                          counted(instructionsAtStart_, "instruction") + " left");
    }
    if (recording_->isRunning() || !isRunning())
        return;
    if (stage_ == Stage::Shrinking)
        return trace.shrunk() ? takeShrunk() : fail(describe(trace, trace.failure().value()));
    const QByteArray test = litTestOf(shrunk_, request_.options, opened_, stopOption_, outputOf(trace));
    request_.source.bytes = test.toStdString();
    finish(Reduced{test, shrunk_.finding, shrunk_.operations, request_, opened_.llvmVersion});
}

void Reduction::takeShrunk() {
    shrunk_ = recording_->trace().shrunk().value();
    request_.source = {opened_.isMir ? "reduced.mir" : "reduced.ll", shrunk_.text};
    request_.input = shrunk_.finding.input.value_or(WaveInput());
    request_.job = Job::Record;
    request_.capture = Capture::Nothing;
    request_.scope = Scope::Module;
    Request compiling = request_;
    if (!compiling.options.passes.empty())
        compiling.capture = Capture::Everything;
    if (!stopOption_.empty())
        compiling.options.llvmOptions.push_back(stopOption_);
    record(Stage::Compiling, compiling);
}

void Reduction::fail(std::string message, bool isBadInput) {
    finish(std::unexpected(ReductionError{std::move(message), isBadInput}));
}

void Reduction::finish(std::expected<Reduced, ReductionError> result) {
    stage_ = Stage::Done;
    result_ = std::move(result);
    Q_EMIT finished();
}

} // namespace lanescope
