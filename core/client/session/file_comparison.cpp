#include "core/client/session/file_comparison.h"

#include "core/client/session/function_pairs.h"
#include "core/client/session/source_file.h"
#include "core/model/failure_wording.h"

#include <QtConcurrentRun>

namespace lanescope {

FileComparison::FileComparison(Rivalry rivalry, const std::string& function, const WaveInput& input,
                               Depth depth, TimeLimit limit, std::optional<Source> patched)
    : rivalry_(std::move(rivalry)), depth_(depth), limit_(limit) {
    for (const Side side : {Side::After, Side::Before}) {
        if (!patched || (side == Side::Before && rivalry_.paths.before != rivalry_.paths.after)) {
            auto read = readSource(rivalry_.paths[side]);
            if (const auto* failure = std::get_if<Failure>(&read)) {
                QMetaObject::invokeMethod(
                    this, [this, why = failure->message] { finish(why); }, Qt::QueuedConnection);
                return;
            }
            patched = std::get<Source>(std::move(read));
        }
        requests_[side] = {.source = *patched,
                           .options = rivalry_.options[side],
                           .function = function,
                           .scope = function.empty() ? Scope::Module : Scope::Function,
                           .capture = Capture::Nothing,
                           .job = Job::Measure,
                           .input = input};
    }
    for (const Side side : bothSides) {
        measures_[side] = std::make_unique<Recording>(requests_[side], limit_);
        connect(measures_[side].get(), &Recording::updated, this, &FileComparison::takeFigures,
                Qt::QueuedConnection);
    }
    QMetaObject::invokeMethod(this, &FileComparison::takeFigures, Qt::QueuedConnection);
}

void FileComparison::takeFigures() {
    if (!running_ || checks_.after || measures_.before->isRunning() || measures_.after->isRunning())
        return;
    bool isDecided = true;
    for (const Side side : bothSides) {
        const Trace& trace = measures_[side]->trace();
        if (trace.failure() && trace.failure()->kind == Failure::Kind::Killed)
            return interrupt(side, describe(trace, *trace.failure()));
        if (const auto& failure = trace.failure(); failure && (failure->kind == Failure::Kind::BadInput ||
                                                               !trace.opened() || depth_ == Depth::Figures)) {
            isSettled_ = failure->kind == Failure::Kind::BadInput;
            const auto& other = measures_.after->trace().failure();
            if (side == Side::Before && isSettled_ && other && other->kind == Failure::Kind::BadInput)
                return finish("both sides refuse it: " + describe(measures_.after->trace(), *other));
            return finish((side == Side::Before ? "baseline: " : "patched: ") + describe(trace, *failure));
        }
        isDecided &= trace.output().has_value();
        opened_[side] = *trace.opened();
        if (trace.compiled())
            requests_[side].source = {requests_[side].source.path, *trace.compiled(), Source::Kind::Compiled};
    }
    functions_ = pairFunctions({&measures_.before->trace(), &measures_.after->trace()},
                               !requests_.after.function.empty());
    isDecided &= std::ranges::all_of(
        functions_, [](const ComparedFunction& each) { return each.difference() == Difference::None; });
    isSettled_ = isDecided;
    if (depth_ == Depth::Figures || (depth_ == Depth::StepsIfDifferent && isDecided))
        return finish();
    fetchSteps();
}

void FileComparison::fetchSteps() {
    for (const Side side : bothSides) {
        checks_[side] = std::make_unique<FileCheck>(requests_[side], limit_, Capture::Everything);
        connect(checks_[side].get(), &FileCheck::finished, this, &FileComparison::takeSteps);
    }
    if (rivalry_.paths.before == rivalry_.paths.after)
        return;
    Request request = requests_.before;
    request.job = Job::Contrast;
    request.rival = requests_.after.source;
    contrast_ = std::make_unique<Recording>(request, limit_);
    connect(contrast_.get(), &Recording::updated, this, &FileComparison::takeSteps);
}

void FileComparison::takeSteps() {
    if (checks_.before->isRunning() || checks_.after->isRunning() || (contrast_ && contrast_->isRunning()))
        return;
    if (contrast_ && contrast_->trace().failure() &&
        contrast_->trace().failure()->kind == Failure::Kind::Killed)
        return interrupt(Side::After, describe(contrast_->trace(), *contrast_->trace().failure()));
    Sides<Checks> checks;
    for (const Side side : bothSides) {
        if (!checks_[side]->interruption().empty())
            return interrupt(side, checks_[side]->interruption());
        if (!checks_[side]->refusal().empty())
            return finish(checks_[side]->refusal());

        for (const CheckedFunction& checked : checks_[side]->results())
            checks[side][checked.function.name] = checked;
    }
    Verdicts contrasts;
    for (const ComparedFunction& compared : contrast_ ? functions_ : std::vector<ComparedFunction>()) {
        const FunctionTrace* function = contrast_->trace().findFunction(compared.names.before);
        contrasts[compared.names.before] = function && function->verdict()
                                               ? *function->verdict()
                                               : Verdict{.doubt = "waves could not be run on both inputs"};
    }
    connect(&analysis_, &QFutureWatcherBase::finished, this, [this] {
        functions_ = analysis_.future().takeResult();
        finish();
    });
    analysis_.setFuture(QtConcurrent::run([functions = functions_, checks, contrasts]() mutable {
        for (ComparedFunction& function : functions)
            compareSteps(function, checks, contrasts);
        return std::move(functions);
    }));
}

void FileComparison::interrupt(Side side, const std::string& reason) {
    isInterrupted_ = true;
    isSettled_ = false;
    finish((side == Side::Before ? "baseline: " : "patched: ") + reason);
}

void FileComparison::finish(std::string refusal) {
    refusal_ = std::move(refusal);
    if (!refusal_.empty())
        functions_.clear();
    running_ = false;
    Q_EMIT finished();
}

} // namespace lanescope
