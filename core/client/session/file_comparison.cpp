#include "core/client/session/file_comparison.h"

#include "core/client/session/source_file.h"
#include "core/model/failure_wording.h"

#include <QtConcurrentMap>

namespace lanescope {

FileComparison::FileComparison(ComparisonSpec spec, const std::string& function, const WaveInput& input,
                               Depth depth, TimeLimit limit, std::optional<Source> patched, Dumps dumps)
    : spec_(std::move(spec)), depth_(depth), limit_(limit) {
    for (const Side side : {Side::After, Side::Before}) {
        if (side == Side::Before && spec_.keptText) {
            patched = *spec_.keptText;
        } else if (!patched || (side == Side::Before && spec_.paths.before != spec_.paths.after)) {
            auto read = readSource(spec_.paths[side]);
            if (const auto* failure = std::get_if<Failure>(&read)) {
                QMetaObject::invokeMethod(
                    this, [this, why = failure->message] { finish(why); }, Qt::QueuedConnection);
                return;
            }
            patched = std::get<Source>(std::move(read));
        }
        requests_[side] = {.source = *patched,
                           .options = spec_.options[side],
                           .function = function,
                           .scope = function.empty() ? Scope::Module : Scope::Function,
                           .capture = Capture::Nothing,
                           .job = Job::Measure,
                           .input = input,
                           .dumps = dumps};
    }
    for (const Side side : bothSides)
        measure(side);
    // Otherwise the checks wait for clang's IR, or for the processor of finished code.
    if (depth_ == Depth::Steps && std::ranges::none_of(bothSides, [&](Side side) {
            return requests_[side].source.needsClang() || requests_[side].source.isFinished();
        }))
        startChecks();
}

void FileComparison::measure(Side side) {
    measures_[side] = std::make_unique<Recording>(requests_[side], limit_);
    connect(measures_[side].get(), &Recording::updated, this, &FileComparison::takeMetrics,
            Qt::QueuedConnection);
    QMetaObject::invokeMethod(this, &FileComparison::takeMetrics, Qt::QueuedConnection);
}

/// Finished code cannot be compiled again, so the other side follows it, unless the user has chosen.
bool FileComparison::followsFinishedSide() {
    for (const Side side : bothSides) {
        const std::optional<Opened>& own = measures_[side]->trace().opened();
        const std::optional<Opened>& other = measures_[opposite(side)]->trace().opened();
        if (other && other->origin == Opened::Origin::Finished && requests_[side].options.processor.empty() &&
            own && own->processor != other->processor &&
            std::ranges::contains(own->knownProcessors, other->processor) &&
            (own->origin != Opened::Origin::Finished ||
             own->knownProcessors.size() < other->knownProcessors.size())) {
            requests_[side].options.processor = other->processor;
            measure(side);
            return true;
        }
    }
    return false;
}

void FileComparison::takeMetrics() {
    if (!running_ || hasMetrics_ || measures_.before->isRunning() || measures_.after->isRunning() ||
        followsFinishedSide())
        return;
    bool isDecided = true;
    for (const Side side : bothSides) {
        const Trace& trace = measures_[side]->trace();
        if (trace.failure() && trace.failure()->kind == Failure::Kind::Killed)
            return interrupt(side, describe(trace, *trace.failure()));
        if (const auto& failure = trace.failure(); failure && (failure->kind == Failure::Kind::BadInput ||
                                                               !trace.opened() || depth_ == Depth::Metrics)) {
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
    isDecided = isDecided && !mayDifferUnseen({&measures_.before->trace(), &measures_.after->trace()}) &&
                std::ranges::all_of(functions_, [](const ComparedFunction& each) {
                    return each.difference() == Difference::None;
                });
    isSettled_ = isDecided;
    if (depth_ == Depth::Metrics || (depth_ == Depth::StepsIfDifferent && isDecided))
        return finish();
    hasMetrics_ = true;
    if (!checks_.after)
        startChecks();
    if (!spec_.hasOneText() || requests_.after.source.isFinished())
        startEquivalenceCheck();
    takeSteps();
}

void FileComparison::startChecks() {
    for (const Side side : bothSides) {
        checks_[side] = std::make_unique<FileCheck>(requests_[side], limit_, Capture::Everything);
        connect(checks_[side].get(), &FileCheck::finished, this, &FileComparison::takeSteps);
    }
}

void FileComparison::startEquivalenceCheck() {
    // Machine code is never the reference for IR.
    reference_ = requests_.before.source.isFinished() && !requests_.after.source.isFinished() ? Side::After
                                                                                              : Side::Before;
    Request request = requests_[reference_];
    request.job = Job::CheckEquivalence;
    request.patched = requests_[opposite(reference_)].source;
    request.patchedProcessor = requests_[opposite(reference_)].options.processor;
    equivalence_ = std::make_unique<Recording>(request, limit_);
    connect(equivalence_.get(), &Recording::updated, this, &FileComparison::takeSteps);
}

void FileComparison::takeSteps() {
    if (!hasMetrics_ || checks_.before->isRunning() || checks_.after->isRunning() ||
        (equivalence_ && equivalence_->isRunning()))
        return;
    if (equivalence_ && equivalence_->trace().failure() &&
        equivalence_->trace().failure()->kind == Failure::Kind::Killed)
        return interrupt(Side::After, describe(equivalence_->trace(), *equivalence_->trace().failure()));
    for (const Side side : bothSides) {
        if (!checks_[side]->interruption().empty())
            return interrupt(side, checks_[side]->interruption());
        if (!checks_[side]->inputError().empty())
            return finish(checks_[side]->inputError());

        for (const CheckedFunction& checked : checks_[side]->results())
            checked_[side][checked.function.name] = checked;
    }
    for (const ComparedFunction& compared : equivalence_ ? functions_ : std::vector<ComparedFunction>()) {
        const FunctionTrace* function = equivalence_->trace().findFunction(compared.names[reference_]);
        equivalences_[compared.names.before] =
            function && function->verdict()
                ? *function->verdict()
                : Verdict{.inconclusiveReason = "waves could not be run on both inputs"};
    }
    connect(&analysis_, &QFutureWatcherBase::finished, this, &FileComparison::fetchMissingSteps);
    analyse();
}

void FileComparison::analyse() {
    analysis_.setFuture(QtConcurrent::mapped(functions_, [checks = checked_, equivalences = equivalences_,
                                                          reference = reference_](ComparedFunction function) {
        if (function.steps && function.steps->dumps >= function.steps->neededDumps)
            return function;
        function.findings.clear();
        compareSteps(function, checks, equivalences, reference);
        return function;
    }));
}

void FileComparison::fetchMissingSteps() {
    const QFuture<ComparedFunction> analysed = analysis_.future();
    functions_.assign(analysed.begin(), analysed.end());
    // The steps between may show that what seemed to differ at a checkpoint does so only later.
    constexpr int mostRounds = 3;
    if (++rounds_ > mostRounds)
        return finish();
    missingSteps_ = {};
    for (const Side side : bothSides)
        for (const Dumps dumps : {Dumps::IrSteps, Dumps::SsaSteps, Dumps::Steps}) {
            Request request = requests_[side];
            request.job = Job::Record;
            request.capture = Capture::Everything;
            request.dumps = dumps;
            for (const ComparedFunction& function : functions_)
                if (function.steps && function.steps->neededDumps == dumps &&
                    function.traces[side]->opened()->dumps < dumps)
                    request.group.push_back(function.names[side]);
            if (!request.group.empty())
                connect(missingSteps_[side].emplace_back(std::make_unique<Recording>(request, limit_)).get(),
                        &Recording::updated, this, &FileComparison::takeMissingSteps);
        }
    if (missingSteps_.before.empty() && missingSteps_.after.empty())
        finish();
}

void FileComparison::takeMissingSteps() {
    for (const Side side : bothSides)
        if (std::ranges::any_of(missingSteps_[side], &Recording::isRunning))
            return;
    for (const Side side : bothSides)
        for (const auto& recording : missingSteps_[side]) {
            const auto trace = std::make_shared<const Trace>(recording->trace());
            if (trace->failure())
                return interrupt(side, describe(*trace, *trace->failure()));
            for (const FunctionTrace& function : trace->functions())
                if (function.stepCount() > 0)
                    checked_[side].at(function.info().name).trace = trace;
        }
    analyse();
}

void FileComparison::interrupt(Side side, const std::string& reason) {
    isInterrupted_ = true;
    isSettled_ = false;
    finish((side == Side::Before ? "baseline: " : "patched: ") + reason);
}

void FileComparison::finish(std::string inputError) {
    inputError_ = std::move(inputError);
    if (!inputError_.empty())
        functions_.clear();
    running_ = false;
    Q_EMIT finished();
}

} // namespace lanescope
